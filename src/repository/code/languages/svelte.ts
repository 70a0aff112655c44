import { componentLanguage } from "../components.js";
import type { Language } from "../language.js";

export const svelte: Language = componentLanguage("Svelte", "svelte");
