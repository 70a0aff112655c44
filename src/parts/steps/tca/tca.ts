import { featureStep } from "../../contracts/parts.js";
import { choice, toggle } from "../../contracts/settings.js";
import { mmd } from "../../../math/mmd.js";
import { rbfTimes } from "../../../math/rbf.js";
import { transferComponents } from "./components.js";
import { kernelSettings, kernelSpaceOf, projectOnto, projectionStep } from "./projection.js";

/** Transfer component analysis, section 2.2 of the TCA paper. */
export const tca = featureStep({
  ...projectionStep,
  kind: "tca",
  summary: "Projects the sources and the target onto transfer components of an RBF kernel.",
  settings: {
    ...kernelSettings,
    form: choice(["paper", "pan"], "the paper's eigenproblem, or that of Pan et al."),
    mmd: toggle(false, "records the landmarks' discrepancy before and after"),
  },
  fit(data, settings, context) {
    const { k, mu, form } = settings;
    const space = kernelSpaceOf(data, settings, Math.max(200, 4 * k), context);
    const { landmarks, gamma, contrast, basis } = space;
    const leading = context.once(basis, `${form} ${mu}`, () =>
      transferComponents(basis, [contrast], form, mu),
    );
    const { vectors } = leading(k);
    if (settings.mmd) {
      const sides = [landmarks.x, rbfTimes(landmarks.x, landmarks.x, gamma, vectors)];
      const [before, after] = sides.map((x) => mmd(x, landmarks.sourceRows.length));
      context.record("mmd", { before, after });
    }
    return projectOnto(vectors, space, data.train, settings, context);
  },
});
