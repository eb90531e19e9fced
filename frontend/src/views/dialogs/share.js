// The link to this run's recipe, and what a teacher may hide or lock in it.

/** @import { Restrictions } from "../../state/store.js" */
import { t } from "../../i18n/index.js";
import { settingName } from "../../i18n/names.js";
import { encodeShared } from "../../links.js";
import { HOME, linkTo } from "../../router.js";
import { oneAtATime } from "../../state/commands.js";
import { withKey } from "../../state/key.js";
import { recipeOf } from "../../state/settings.js";
import { state, update } from "../../state/store.js";
import { button, h } from "../dom.js";
import { controlGroups } from "../sidebar.js";
import { copyBox, openDialog } from "./dialog.js";

const ACCESS = ["free", "locked", "hidden"];
/** What can be restricted besides the settings. */
const OTHER_CONTROLS = ["weights", "examples"];
const THIS_COMPUTER = /^(localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/;

/** A link to a run on a table holds the table's id, which is enough to read its rows. */
export function openShare() {
  if (!state.run?.experiment.data?.table) return openLink();
  const agree = () => {
    warning.close();
    openLink();
  };
  const warning = openDialog(
    t("share.title"),
    h("p", { class: "warning" }, t("share.discloses")),
    h("p", { class: "result" }, button(t("share.anyway"), "", agree, { class: "primary" })),
  );
}

function openLink() {
  const { run } = state;
  if (!run) return;
  const link = copyBox(t("share.link"), 3);
  const refresh = oneAtATime(async () => {
    const chosen = menus
      .filter((menu) => menu.value !== "free")
      .map((menu) => [menu.name, menu.value]);
    /** @type {Restrictions} */
    const restrictions = Object.fromEntries(chosen);
    update({ sharing: restrictions });
    const recipe = await encodeShared({ recipe: recipeOf(run), restrictions });
    link.show(withKey(linkTo(HOME, { recipe }), null));
  });
  const groups = [...controlGroups(), { title: t("share.others"), fields: OTHER_CONTROLS }];
  const menus = groups
    .flatMap(({ fields }) => fields)
    .map((name) =>
      h(
        "select",
        { name, "aria-label": settingName(name), onchange: refresh },
        ACCESS.map((how) =>
          h("option", { value: how, selected: state.sharing[name] === how }, t(`share.${how}`)),
        ),
      ),
    );
  const setAll = ACCESS.map((how) =>
    button(t(`share.all_${how}`), "", () => {
      for (const menu of menus) menu.value = how;
      refresh();
    }),
  );
  refresh();
  openDialog(
    t("share.title"),
    h("p", {}, t("share.about")),
    THIS_COMPUTER.test(location.hostname) && h("p", { class: "warning" }, t("share.only_here")),
    link.element,
    h(
      "details",
      {},
      h("summary", {}, t("share.teachers")),
      h("p", {}, t("share.teachers.about")),
      h("p", { class: "buttons" }, setAll),
      groups.map(({ title, fields }) =>
        h(
          "div",
          { class: "access" },
          h("h3", {}, title),
          menus
            .filter(({ name }) => fields.includes(name))
            .map((menu) => h("div", { class: "row" }, h("span", {}, menu.ariaLabel), menu)),
        ),
      ),
    ),
  );
}
