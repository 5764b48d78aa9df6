// The board's measures and outlines, in the units of its drawing.

export const CELL = 100;
export const RIM = 14;
export const HOLE = 41;

/** Under gravity, the time goes as the root of the drop. The stone then bounces once. */
export function fall(shape, rows) {
  const [down, up] = ["cubic-bezier(0.33, 0, 0.67, 0.33)", "cubic-bezier(0.33, 0.67, 0.67, 1)"];
  const raised = (by) => `translateY(${-by}px)`;
  const frames = [
    { transform: raised(rows * CELL), opacity: 0, easing: down },
    { opacity: 1, offset: 0.15 },
    { transform: raised(0), offset: 0.7, easing: up },
    { transform: raised(rows * 4), offset: 0.85, easing: down },
    { transform: raised(0), opacity: 1 },
  ];
  shape.animate(frames, 180 * Math.sqrt(rows));
}

export function disc(x, y, radius) {
  const half = (across) => `a${radius} ${radius} 0 1 0 ${across} 0`;
  return `M${x - radius} ${y}${half(2 * radius)}${half(-2 * radius)}z`;
}

export function frame(width, height) {
  const radius = 2 * RIM;
  const [across, down] = [width - radius, height - radius];
  const corner = (x, y) => `a${radius} ${radius} 0 0 1 ${x * radius} ${y * radius}`;
  const top = `M${RIM} ${-RIM}h${across}${corner(1, 1)}v${down}${corner(-1, 1)}`;
  return `${top}h${-across}${corner(-1, -1)}v${-down}${corner(1, -1)}z`;
}

/** Strokes that join neighbouring stones from rim to rim, and so leave their marks clear. */
export function links(centres) {
  const link = ([x, y], index) => {
    const [dx, dy] = [centres[index][0] - x, centres[index][1] - y];
    const rim = (HOLE + 1) / Math.hypot(dx, dy);
    const along = (share) => [x + dx * share, y + dy * share];
    return `M${along(rim)}L${along(1 - rim)}`;
  };
  return centres.slice(1).map(link).join("");
}
