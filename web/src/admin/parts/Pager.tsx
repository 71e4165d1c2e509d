export const PAGE = 25;

export function Pager(props: {
  offset: number;
  total: number;
  onChange: (offset: number) => void;
}) {
  const { offset, total, onChange } = props;
  if (total <= PAGE) return null;
  const end = Math.min(offset + PAGE, total);
  return (
    <>
      <span class="muted">
        {offset + 1} to {end} of {total}
      </span>
      <button
        type="button"
        class="small"
        disabled={!offset}
        onClick={() => onChange(offset - PAGE)}
      >
        Newer
      </button>
      <button type="button" class="small" disabled={end === total} onClick={() => onChange(end)}>
        Older
      </button>
    </>
  );
}
