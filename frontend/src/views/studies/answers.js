// Keeps the server's answer in step with a question that the user goes on changing.

/** @import { Problem } from "../../../types/api" */
/** @import { Own } from "../../state/own.js" */
import { oneAtATime, problemOf } from "../../state/commands.js";
import { own } from "../../state/own.js";
import { watchValue } from "../../state/store.js";

/**
 * @template Question @template Answer
 * @param {AbortSignal} signal @param {Own<Question>} question @param {(question: Question) => Promise<Answer>} ask
 */
export function answering(signal, question, ask) {
  /** The last answer stays, with its own question, until there is a better one. */
  const latest = own(/** @type {{asked: Question, answer: Answer} | null} */ (null));
  const problem = own(/** @type {Problem | null} */ (null));
  const retry = oneAtATime(async () => {
    const asked = question.value;
    if (signal.aborted) return;
    problem.set(null);
    try {
      latest.set({ asked, answer: await ask(asked) });
    } catch (error) {
      problem.set(problemOf(error));
    }
  });
  watchValue(signal, () => question.value, retry);
  const isBusy = () => !problem.value && latest.value?.asked !== question.value;
  return { latest, problem, isBusy, retry };
}
