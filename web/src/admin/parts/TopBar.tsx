import type { ComponentChildren } from "preact";
import logo from "../../common/logo.svg";
import { onSite } from "../../common/site";

export function TopBar({ children }: { children?: ComponentChildren }) {
  return (
    <header class="top-bar">
      <a class="brand" href={onSite("/#")}>
        <img src={logo} alt="" width={26} height={26} />
        TeamCollab
      </a>
      {children}
    </header>
  );
}
