// Shattering.

export default {
  "shatter.about":
    "A model shatters some points if it can fit every way of colouring them in two classes. Its VC dimension is the largest number of points that it shatters in at least one arrangement.",
  "shatter.model": "Model",
  "shatter.model.tip":
    "A line is settled exactly, with no training. A network is trained on every labelling, several times.",
  "shatter.model.line": "A straight line",
  "shatter.model.network": "A network, hidden units: {n}",
  "shatter.activation": "Activation",
  "shatter.activation.tip": "The bend in each hidden unit. Without one, a network is a line.",
  "shatter.points": "Arrange the points",
  "shatter.points.tip": "Put these points on the board.",
  "shatter.points.triangle": "3 in a triangle",
  "shatter.points.in_line": "3 in line",
  "shatter.points.square": "4 in a square",
  "shatter.points.inside": "4, one inside",
  "shatter.points.pentagon": "5 in a ring",
  "shatter.points.octagon": "8 in a ring",
  "panel.board": "Your points",
  "panel.board.tip": "The plane of x₁ (across) and x₂ (up), coloured by the chosen labelling.",
  "panel.labellings": "Every labelling",
  "panel.labellings.tip":
    "n points can be given two classes in 2ⁿ ways. Choose one to see it on the board.",
  "shatter.board": "The board",
  "shatter.board.tip": "Click to add a point, up to eight.",
  "shatter.hint": "Click to add a point, and drag to move it.",
  "shatter.point": "Point {n}, at {x}, {y}",
  "shatter.point.tip": "Drag it, or use the arrow keys. Double-click or Delete removes it.",
  "shatter.add": "Add a point",
  "shatter.add.tip": "Up to eight, which have 256 labellings.",
  "shatter.remove": "Remove the last",
  "shatter.remove.tip": "Take away the point with the highest number.",
  "shatter.misses": "Only those not fitted",
  "shatter.misses.tip": "Hide the labellings that were fitted.",
  "shatter.no_misses": "Every labelling was fitted.",
  "shatter.class.tip": "A point's shape is its label. The shade behind it is the model's answer.",
  "shatter.missed": "not fitted",
  "shatter.missed.tip":
    "For a line, no fit exists. For a network, none was found, and the picture shows its best try.",
  "shatter.tile_fitted": "Labels {labels}: fitted",
  "shatter.tile_missed": "Labels {labels}: not fitted",
  "shatter.by_line": "A line fits {fitted} of the {total} labellings.",
  "shatter.by_network": "The network fitted {fitted} of the {total} labellings.",
  "shatter.line_all": "It shatters this set, so its VC dimension is at least {n}.",
  "shatter.line_short":
    "This is exact, and no arrangement of {n} points allows more (n² − n + 2 = {most}). A line never shatters more than 3.",
  "shatter.line_special":
    "This is exact. Some points are in line or in one place; otherwise it would fit n² − n + 2 = {most}.",
  "shatter.network_all": "It shatters this set, so its VC dimension is at least {n}.",
  "shatter.network_short":
    "This is a lower bound: training, with {tries} tries each, found no fit for the other {missed}, but one may exist.",
};
