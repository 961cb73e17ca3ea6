// The frames of docs/shim-protocol.md, with the fields that the shims use. The service defines them in `protocol`.

/** What a shim sends. */
interface Frame {
  type: string;
  id?: string;
  who?: Who;
  approved?: boolean;
  preview?: boolean;
  command?: Command;
  /** The VTT's own form of a chat message. */
  message?: { id?: string; _id?: string } & Stamped;
  actor?: { _id?: string; known?: { moves?: string[]; [meter: string]: unknown }; [field: string]: unknown };
  [field: string]: unknown;
}

/** Any frame from the service, `welcome` and `update` included. */
interface Reply {
  type: string;
  id?: string | null;
  position?: number;
  duplicate?: boolean;
  announce?: boolean;
  summary?: string;
  notices?: Notice[];
  cards?: Card[];
  stale?: boolean;
  party?: Party;
  whispered?: Card[];
  public?: { cards?: Card[]; party?: Party; stale?: boolean };
  effects?: Effect[];
  chat?: { lines: { text: string; to?: Who; matters?: boolean; whole?: boolean }[]; scores: string; about?: string[]; asked_by?: Who };
  /** Its shape depends on what was asked. */
  result?: any;
  // Of a refusal.
  code?: string;
  message?: string;
  adoptable?: boolean;
  // Of a `throw`.
  dice?: number[];
  character?: string;
  label?: string;
  // Of a `welcome`.
  role?: Role;
  campaign?: string;
  campaign_id?: string;
  version?: string;
}

/** Sends a frame and resolves with its reply, which may be a refusal. It never rejects. */
type Ask = (frame: Frame) => Promise<Reply>;
type Command = { type?: string; targets?: string[]; [field: string]: unknown };
type Role = "owner" | "gm" | "viewer";
type Who = { name: string; id?: string; gm?: boolean; owns?: string[] };
type Notice = { text: string; to?: "sender" | "gm" | "everyone"; player?: Who; character?: string };
type Effect = { character: string; stat: string; value: number };
type Field = { name: string; kind: "number" | "text"; optional?: boolean; value?: number | string };

interface Party {
  game: string;
  seats: Seat[];
  notes?: string[];
  buttons?: Button[];
  waits?: Card[];
  requests?: Card[];
  scores_hidden?: boolean;
}

interface Seat {
  character: string;
  name: string;
  momentum: number;
  minimum: number;
  reset: number;
  maximum: number;
  ceiling: number;
  low_below: number;
  warning?: string;
  notes?: string[];
  buttons?: Button[];
}

interface Card {
  entry: string;
  character?: string;
  name?: string;
  line?: string;
  gm_line?: string;
  loud?: boolean;
  matters?: boolean;
  buttons?: Button[];
}

interface Button {
  label: string;
  who: "gm" | "owner";
  command?: Command;
  menu?: { menu: string; about?: string };
  title?: string;
  field?: Field;
  confirm?: boolean;
  pressed?: boolean;
  quiet?: boolean;
  approves?: Who;
  shows?: string;
  repeatable?: boolean;
  stays_open?: boolean;
  asks?: Button[];
}
