// The frame of a chart: its two axes, and what a screen reader says in its place.

import type { Children, Content } from "./text";

/** `levels` label the top, the middle and the foot of the plot, and `ends` its left and right. */
type Props = Children & { reading: string; levels: Content[]; ends: string[] };

export function Chart({ reading, levels, ends, children }: Props): Content {
  return (
    <figure class="chart" role="img" aria-label={reading}>
      <div class="levels">
        {levels.map((level) => (
          <span>{level}</span>
        ))}
      </div>
      <div class="plot">{children}</div>
      <div class="spread">
        {ends.map((end) => (
          <small>{end}</small>
        ))}
      </div>
    </figure>
  );
}
