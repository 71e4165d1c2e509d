import type { IceServer, SeatState } from "../../generated";

const GATHERING_MS = 1000;
/** The channel counts as working while the last state on it is at most this old. */
const FRESH_MS = 500;

/** The WebRTC upgrade for `state` and `drive`. If anything here fails, the socket carries on. */
export class DataChannel {
  private readonly peer: RTCPeerConnection;
  private readonly channel: RTCDataChannel;
  private heardAt = -Infinity;

  constructor(servers: IceServer[], onState: (state: SeatState) => void) {
    const iceServers = servers.map(({ urls, username, credential }) => ({
      urls,
      ...(username && credential ? { username, credential } : {}),
    }));
    this.peer = new RTCPeerConnection({ iceServers });
    this.channel = this.peer.createDataChannel("play", { ordered: false, maxRetransmits: 0 });
    this.channel.onopen = () => this.heartbeat();
    this.channel.onmessage = ({ data }) => {
      this.heardAt = performance.now();
      onState(JSON.parse(data));
    };
  }

  /** `exchange` takes our offer to the server, and returns its answer unless it declines. */
  async open(exchange: (offer: string) => Promise<string | null>): Promise<void> {
    const { peer } = this;
    await peer.setLocalDescription();
    await new Promise<void>((gathered) => {
      // Without STUN or TURN the server has no use for our candidates.
      if (!peer.getConfiguration().iceServers?.length) gathered();
      peer.onicegatheringstatechange = () => peer.iceGatheringState === "complete" && gathered();
      setTimeout(gathered, GATHERING_MS);
    });
    const sdp = peer.localDescription && (await exchange(peer.localDescription.sdp));
    if (sdp) await peer.setRemoteDescription({ type: "answer", sdp });
    else this.close();
  }

  get working(): boolean {
    return this.channel.readyState === "open" && performance.now() - this.heardAt < FRESH_MS;
  }

  send(message: object): void {
    if (this.channel.readyState === "open") this.channel.send(JSON.stringify(message));
  }

  /** Also tells the server that the channel works, so that it sends states here. */
  heartbeat(): void {
    this.send({});
  }

  close(): void {
    this.peer.close();
  }
}
