const [WIDTH, HEIGHT, LABEL] = [280, 160, 11];

/** @param {Game} game @param {Scoreboard} board */
export function chart(game, board) {
  const paths = board.standings.map((each) => path(board, each.player));
  const limit = game.rules.ending === "rounds" ? 1 : game.rules.limit;
  const top = Math.max(limit, ...paths.flat().map(([, total]) => total));
  /** @param {number} total */
  const height = (total) => HEIGHT - Math.floor((total * HEIGHT) / top);
  const curves = board.standings.map((each, seat) => {
    const points = paths[seat].map(([number, total, mark]) => {
      return { x: Math.floor((number * WIDTH) / board.rounds), y: height(total), mark };
    });
    const name = [...each.name].slice(0, 3).join("");
    return { seat, name, points, label: { ...points[points.length - 1] } };
  });
  spread(curves.map((curve) => curve.label));
  return { curves, top, limit_y: height(limit) };
}

/** @param {Scoreboard} board @param {number} player @returns {[number, number, string][]} */
function path(board, player) {
  /** @type {[number, number, string][]} */
  const steps = [];
  for (const { counted, entry, number, outcome, scores } of board.lines) {
    if (counted && entry.kind === "join" && entry.player === player) {
      steps.push([number, entry.total, ""]);
    }
    const each = scores.find((score) => score.player === player);
    if (each?.state !== "scored" && each?.state !== "sat_out") continue;
    const caught = outcome?.kind !== "yaniv" && outcome?.caller === player;
    if (!steps.length) steps.push([0, 0, ""]);
    steps.push([number, each.before + each.points, caught ? "assaf" : ""]);
    if (each.reduced) steps.push([number, each.total, "reduction"]);
  }
  return steps.length ? steps : [[0, 0, ""]];
}

/** @param {Point[]} labels */
function spread(labels) {
  const free = new Map();
  for (const label of labels.sort((a, b) => a.y - b.y)) {
    label.y = Math.max(label.y, free.get(label.x) ?? 0);
    free.set(label.x, label.y + LABEL);
  }
}
