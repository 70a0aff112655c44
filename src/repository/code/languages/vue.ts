import { componentLanguage } from "../components.js";
import type { Language } from "../language.js";

export const vue: Language = componentLanguage("Vue", "vue");
