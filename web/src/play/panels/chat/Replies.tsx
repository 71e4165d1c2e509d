import { useComputed } from "@preact/signals";
import type { Game } from "../../Game";
import type { ChatLine, Reply } from "../../knowledge/chat";
import { repliesTo } from "../../tasks/answers";

/** Key it by its line. The facts follow the clock, but the buttons change only when those do. */
export function Replies({ game, line }: { game: Game; line: ChatLine }) {
  const { radio, show } = game;
  const offered = useComputed(() =>
    JSON.stringify(show.replies && radio.hasButtons ? repliesTo(game, line) : []),
  );
  const replies = (JSON.parse(offered.value) as Reply[]).map((reply) => ({
    ...reply,
    text: reply.text ?? radio.wording(reply.messages) ?? undefined,
  }));
  if (replies.length === 0) return null;
  return (
    <div class="row replies">
      {replies.map((reply, index) => (
        // By place, so that the keyboard keeps its button while the player walks into another room.
        <button key={index} type="button" class="small" onClick={() => radio.reply(reply)}>
          {reply.typed ?? reply.text ?? "…"}
        </button>
      ))}
    </div>
  );
}
