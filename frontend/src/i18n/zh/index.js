import charts from "./charts.js";
import messages from "./messages.js";
import page from "./page.js";
import problems from "./problems.js";
import settings from "./settings.js";

export default { ...page, ...settings, ...charts, ...messages, ...problems };
