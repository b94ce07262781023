import type { ReactNode } from 'react';

/** Text up to this length is kept on one line. */
export const SHORT = 24;

/** A table that scrolls sideways when it must, by keyboard too. */
export const Grid = ({ columns, rows }: { columns: string[]; rows: ReactNode[][] }) => (
  <div className="grid" role="group" aria-label={`Table: ${columns.join(', ')}`} tabIndex={0}>
    <table>
      <thead>
        <tr>
          {columns.map((name, index) =>
            name ? (
              <th key={index} scope="col">
                {name}
              </th>
            ) : (
              <td key={index} />
            ),
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={index}>
            {row.map((cell, column) => (
              <td key={column}>
                <div
                  {...(typeof cell === 'string' && {
                    [cell.length > SHORT ? 'data-long' : 'data-short']: '',
                  })}
                >
                  {cell}
                </div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  </div>
);
