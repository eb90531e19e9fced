// The user's own data, hard data and its remedies, and the classical models.

import notes from "./notes.js";
import ownData from "./own-data.js";
import refusals from "./refusals.js";
import remedies from "./remedies.js";
import scores from "./scores.js";

export default { ...ownData, ...notes, ...refusals, ...remedies, ...scores };
