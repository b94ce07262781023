import { useVirtualizer } from '@tanstack/react-virtual';
import { useRef, type ReactNode } from 'react';

interface Props<Item> {
  label: string;
  items: Item[];
  height: number | string;
  children: (item: Item) => ReactNode;
}

/** Draws only the rows in view, so that its length costs nothing. */
export function LongList<Item>({ label, items, height, children }: Props<Item>) {
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 56,
    overscan: 8,
  });
  return (
    <div
      ref={scroller}
      role="group"
      aria-label={label}
      tabIndex={0}
      style={{ maxHeight: height, overflowY: 'auto' }}
    >
      <div style={{ height: rows.getTotalSize() }}>
        <ul className="rows" style={{ translate: `0 ${rows.getVirtualItems()[0]?.start ?? 0}px` }}>
          {rows.getVirtualItems().map(({ key, index }) => (
            <li
              key={key}
              ref={rows.measureElement}
              data-index={index}
              aria-posinset={index + 1}
              aria-setsize={items.length}
            >
              {children(items[index] as Item)}
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}
