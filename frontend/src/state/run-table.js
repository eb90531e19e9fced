// The name and the columns of the table that the run on show learns from.

/** @import { StoredTable } from "../../types/api" */
/** @import { State } from "./store.js" */
import { tablesApi } from "../api/tables.js";
import { own } from "./own.js";
import { state, watchValue } from "./store.js";

const described = own(/** @type {StoredTable | null} */ (null));

/** Null until it is known. @param {State} state */
export function tableOfRun(state) {
  const table = described.value;
  return table?.id === state.run?.experiment.data?.table ? table : null;
}

/** @param {AbortSignal} signal */
export function keepTableDescribed(signal) {
  watchValue(
    signal,
    ({ run }) => run?.experiment.data?.table,
    async (id) => {
      if (!id || tableOfRun(state)) return;
      // A run goes on without its description: it only names the file and fills menus.
      const table = await tablesApi.table(id).catch(() => null);
      if (table && state.run?.experiment.data?.table === id) described.set(table);
    },
  );
}
