import charts from "./charts.js";
import kept from "./kept.js";
import lessons from "./lessons.js";
import messages from "./messages.js";
import page from "./page.js";
import problems from "./problems.js";
import settings from "./settings.js";
import studies from "./studies.js";
import tables from "./tables.js";

const playground = { ...page, ...settings, ...charts, ...messages, ...problems };

export default { ...playground, ...tables, ...studies, ...lessons, ...kept };
