// The first line above the charts: the task, and outcomes.

export default {
  "notice.region": "What is happening",
  "notice.starting.title": "Starting.",
  "notice.starting.text": "The server is making the data and the first weights.",
  "notice.task.title": "The task:",
  "notice.task.text":
    "{goal}. It learns from {train} examples{wrong} and is checked on {validation} others.{held}",
  "notice.task.held": " Another {rows} tell it when to stop.",
  "notice.task.wrong": ", {share} of them wrongly labelled,",
  "notice.past.title": "Looking back at step {step}.",
  "notice.past.text":
    "Go on from here, or change dropout, decay or the rate to try another course from this step.",
  "notice.diverged.title": "Training blew up at step {step}.",
  "notice.diverged.text":
    "The {quantity} ({layer}) grew too large to hold. The last finite step is shown. Change a setting to start again.",
  "notice.failed.title": "The run failed.",
  "notice.failed.text":
    "Press Reset to try again, or choose a smaller network. The server said: {error}",
  "notice.disconnected.title": "The connection to the server is lost.",
  "notice.disconnected.text":
    "Trying again. If this lasts, check that the server is still running, then reload the page.",
  "notice.refused.title": "That was not done.",
  "notice.refused.text": "{reason}",
  "notice.replayed.title": "Training it again.",
  "notice.replayed.text": "{reason}",
  "quantity.activations": "activations",
  "quantity.gradients": "gradients",
  "quantity.weights": "weights",

  "goal.moons": "tell the two classes of points apart",
  "goal.circles": "tell the inner circle from the outer ring",
  "goal.xor": "tell apart two classes that lie in opposite corners",
  "goal.blobs": "tell {classes} classes of points apart",
  "goal.spiral": "tell the two arms of a spiral apart",
  "goal.checkerboard": "tell the two colours of a checkerboard apart",
  "goal.sine": "predict y from x along a noisy wave",
  "goal.plane": "predict the height of a tilted plane",
  "goal.hills": "predict the height of a hilly surface",
  "goal.linear": "predict a number that is a weighted sum of columns, plus noise",
  "goal.digits": "read handwritten digits from 8 × 8 pixels",
  "goal.wine": "tell three kinds of wine apart by their chemistry",
  "goal.breast_cancer": "tell malignant tumours from benign ones",
  "goal.diabetes": "predict how far diabetes progresses in a year",

  "change.at": "{change} at step {step}",
  "change.by_hand": "A weight set by hand",
  "change.undone": "A setting moved and put back",
  "change.same_start": "The same first settings",
  "change.restart_of_edited": "{change} (the old run also had changes in mid-run)",
  "outcome.numbers":
    "{change}. Validation loss at step {step} is {loss}, against {twin} without the change.",
  "outcome.waiting.title": "Comparing.",
  "outcome.waiting.text": "{change}. The dotted curves go on without this change.",
  "outcome.paused.title": "Changed.",
  "outcome.paused.text":
    "{change}. Press Play to see what it does; the dotted curves go on without it.",
  "outcome.ahead.title": "Replaying.",
  "outcome.ahead.text": "Still to come: {change}.",
  "outcome.early.title": "Too early to say.",
  "outcome.better.title": "The change helped.",
  "outcome.worse.title": "The change hurt.",
  "outcome.better_than_old.title": "Better than the old run.",
  "outcome.worse_than_old.title": "Worse than the old run.",
  "outcome.luck.title": "Other first weights.",
  "outcome.luck.text":
    "Validation loss at step {step} is {loss}, against {twin} with the old ones. Nothing else changed, so this is how much luck matters.",
  "outcome.level.title": "Little difference.",
  "outcome.twin_diverged.title": "The change kept it from blowing up.",
  "outcome.twin_diverged.text": "{change}. Without it, training diverged at step {step}.",
  "outcome.other_data.title": "Other data.",
  "outcome.other_data.text":
    "{change}. The dotted run is scored on other rows or in other units, so a lower loss need not mean a better network.",
  "outcome.other_loss.title": "Another kind of loss.",
  "outcome.other_loss.text":
    "{change}. The old run's loss measures something else, so it is not drawn.",

  "seeds.running.title": "Is it luck?",
  "seeds.running.text":
    "Training both again on {seeds} seeds, each a new random draw of data and weights: {progress}%.",
  "seeds.counts":
    "{change}. At step {step} validation loss was lower with it in {wins} seeds of {seeds}, and higher in {losses}.",
  "seeds.better.title": "It helps, and not by luck.",
  "seeds.worse.title": "It hurts, and not by luck.",
  "seeds.unclear.title": "Not clear: it could be luck.",
  "seeds.failed.title": "The check failed.",
  "seeds.failed.text": "The server could not finish it. Close this and try again.",

  "action.seeds": "Check on {n} seeds",
  "action.seeds.tip":
    "One run can be lucky. This repeats both, each time with new random data and first weights, and counts the wins.",
  "action.now": "Back to now",
  "action.now.tip": "Show the newest step again.",
  "action.dismiss": "OK",
  "action.dismiss.tip": "Hide this message.",
  "action.retry": "Try again",
  "action.retry.tip": "Reloads the page.",
  "action.cancel": "Cancel",
  "action.cancel.tip": "Stop the check.",
  "action.close": "Close",
  "action.close.tip": "Take the bands off the chart.",
  "notice.slow.title": "Still preparing.",
  "notice.slow.text":
    "The server is preparing the rows or fitting the model. Large data takes a while.",
  "action.abandon": "Stop",
  "action.abandon.tip": "Give it up, and keep the run that is on screen.",
  "outcome.refitted.title": "Fitted again.",
  "outcome.refitted.text":
    "{change}. Validation {metric} is {score}, against {before} without the change.",
  "outcome.refitted.other_data":
    "{change}. It is scored on other rows than before, so the scores do not compare.",
  "outcome.endings":
    "{change}. It ended at step {step} with a validation loss of {loss}; without the change, at step {twinStep} with {twin}.",
  "outcome.unfinished.title": "No fair comparison.",
  "outcome.unfinished.text":
    "{change}. This run has ended, but the dotted one has not yet gone back to its best weights. A sweep trains both to their ends.",
  "outcome.balanced.title": "Judge this by balanced accuracy.",
  "outcome.balanced.text":
    "{change}. It is {score}, against {before} without the change. Such a remedy may well raise the loss.",
};
