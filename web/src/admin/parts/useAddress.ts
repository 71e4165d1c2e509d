import { useLayoutEffect, useState } from "preact/hooks";
import { fragment, takeTokenFromAddress } from "../server/token";

function read(): URLSearchParams {
  takeTokenFromAddress();
  return fragment();
}

/** The parameters after the `#`. A token among them signs in, and is removed. */
export function useAddress(): URLSearchParams {
  const [address, setAddress] = useState(read);
  useLayoutEffect(() => {
    const changed = () => setAddress(read());
    addEventListener("hashchange", changed);
    return () => removeEventListener("hashchange", changed);
  }, []);
  return address;
}
