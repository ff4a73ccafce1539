import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

interface ChartPoint {
  label: string;
  /** Written under its bars. */
  tick?: string | undefined;
  /** One for each series. Null is a gap in the data, and is drawn unlike a zero. */
  values: readonly (number | null)[];
}

interface BarChartProps {
  title: string;
  /** What the points are, such as "Night". */
  pointName: string;
  /** A second series is drawn in outline, so that colour is not all that tells them apart. */
  series: readonly [string] | readonly [string, string];
  points: readonly ChartPoint[];
  /** What a gap means. */
  gapText?: string;
  /** Bars stay slim when there are fewer points than this. */
  fewestSlots?: number;
}

const BAR_SHARE = 0.76;
const ZERO_HEIGHT = 3;

/**
 * A small chart. Its caption gives the values of the point under the pointer, or of the last. Screen readers
 * get a table.
 */
export function BarChart(props: BarChartProps): VNode {
  const { title, pointName, series, points, gapText = 'No data', fewestSlots = 12 } = props;
  const [pointed, setPointed] = useState(-1);
  const most = Math.max(0, ...points.flatMap(({ values }) => values.map((value) => value ?? 0)));
  const slots = Math.max(points.length, fewestSlots);
  const slot = 100 / slots;
  const width = (slot * BAR_SHARE) / series.length;
  const wording = (value: number | null): string => value?.toLocaleString() ?? gapText;
  const reading = (value: number | null, place: number): string =>
    series.length > 1 ? `${wording(value)} ${series[place]?.toLowerCase()}` : wording(value);
  const current = points.at(pointed);

  const bars = (point: ChartPoint, index: number): VNode => {
    const left = (slots - points.length + index) * slot;
    return (
      <g
        key={point.label}
        class={point === current ? 'is-current' : undefined}
        onPointerEnter={() => setPointed(index)}
      >
        <rect class="ml-chart-slot" x={`${left}%`} width={`${slot}%`} height="100%" />
        {point.values.map((value, place) => {
          const x = left + (slot * (1 - BAR_SHARE)) / 2 + place * width;
          if (value === null) return <circle key={place} cx={`${x + width / 2}%`} cy="92%" r="2" />;
          // The stub that marks a zero would look like a small value in outline.
          if (value === 0 && place > 0) return null;
          const height = ZERO_HEIGHT + (value / (most || 1)) * (100 - ZERO_HEIGHT);
          const box = { x: `${x}%`, y: `${100 - height}%`, width: `${width}%`, height: `${height}%` };
          return <rect key={place} class={`ml-chart-series-${place}`} {...box} />;
        })}
        {point.tick && (
          <text x={`${left + slot / 2}%`} y="100%" dy="1.4em">
            {point.tick}
          </text>
        )}
      </g>
    );
  };

  return (
    <figure class="ml-chart">
      <figcaption>
        <span>{title}</span>
        <span aria-hidden="true">
          {current && `${current.label}: ${current.values.map(reading).join(', ')}`}
        </span>
      </figcaption>
      <svg aria-hidden="true" onPointerLeave={() => setPointed(-1)}>
        {points.map(bars)}
      </svg>
      <div class="ml-chart-axis" aria-hidden="true">
        <span>{points[0] && `Since ${points[0].label}`}</span>
        {series.length > 1 &&
          series.map((name, place) => (
            <span key={name} class={`ml-chart-key ml-chart-series-${place}`}>
              {name}
            </span>
          ))}
        <span>{points[0] && `Highest ${wording(most)}`}</span>
      </div>
      <div class="ml-visually-hidden">
        <table>
          <tbody>
            <tr>
              {[pointName, ...series].map((name) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
            {points.map(({ label, values }) => (
              <tr key={label}>
                <th scope="row">{label}</th>
                {values.map((value, place) => (
                  <td key={place}>{wording(value)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </figure>
  );
}
