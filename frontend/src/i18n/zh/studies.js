import landscapes from "./landscapes.js";
import shattering from "./shattering.js";
import sweeps from "./sweeps.js";

export default { ...sweeps, ...shattering, ...landscapes };
