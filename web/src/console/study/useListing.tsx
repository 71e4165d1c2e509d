import { useEffect, useState } from "preact/hooks";
import { PAGE, Pager } from "../../admin/parts/Pager";
import { usePolled } from "../../admin/server/usePolled";
import { type StudyProps, studyPath } from "./props";

/** One page of a study's participants or groups, with the controls that choose it. */
export function useListing<List extends { total: number }>(
  { study, changes }: StudyProps,
  kind: "participants" | "groups",
  sought = "",
) {
  const [underWay, setUnderWay] = useState(false);
  const filter = new URLSearchParams({ under_way: `${underWay}`, ...(sought && { q: sought }) });
  // Another filter starts at its first page.
  const [place, setPlace] = useState({ filter: `${filter}`, offset: 0 });
  const offset = place.filter === `${filter}` ? place.offset : 0;
  const turnTo = (offset: number) => setPlace({ filter: `${filter}`, offset: Math.max(offset, 0) });
  const path = `${studyPath(study.name)}/${kind}?${filter}&limit=${PAGE}&offset=${offset}`;
  const { value: list } = usePolled<List>(path, changes);
  // The list may shrink until this page is past its end.
  useEffect(() => {
    const isPast = list !== null && offset >= list.total;
    turnTo(isPast ? (Math.ceil(list.total / PAGE) - 1) * PAGE : offset);
  }, [list]);
  const controls = (
    <>
      <Pager offset={offset} total={list?.total ?? 0} onChange={turnTo} />
      <label>
        <input type="checkbox" checked={underWay} onChange={() => setUnderWay(!underWay)} /> Only{" "}
        {kind} under way
      </label>
    </>
  );
  return { list, underWay, controls };
}
