// What the service answers to the dashboard, with the fields that it uses. Its `views` and `admin` folders define them.

/** The result of each query about a campaign, by its `ask`. */
interface Answers {
  cards: { cards: Card[] };
  chart: { data: object[]; layout: { font?: object }; config: object };
  corrections: { rows: Button[][] };
  export: { text: string; cursor?: string; filename: string; media_type: string };
  forms: Forms;
  log: { rows: Row[]; cursor: string; kinds: string[]; sessions: Session[]; characters: string[][] };
  latest: { entries: LatestEntry[] };
  new_dice: { target: string; sides: { name: string; inputs: Input[] }[] };
  recap: { text: string };
  review: { items: ReviewItem[]; total: number };
  verify: { ok: boolean; message: string; head?: string };
  whatif: WhatIf;
  why: { character: Score; start: number; earlier: number; rows: Row[]; unmoved: number; held: number };
}

/** One entry of the log, in words. */
interface Row {
  id: string;
  type: string;
  session: number;
  at: number;
  text: string;
  position?: number;
  sent_by?: string;
  character?: string;
  name?: string;
  target?: string;
  reason?: string;
  now?: Ruling;
  then?: Ruling;
  /** Each ruling that was announced for it, in order. */
  told?: { line: string; cause: string }[];
  was?: string;
  notes?: string[];
  follow_up?: boolean;
  about?: { id: string; text: string }[];
  rolled?: boolean;
  imported?: boolean;
  npc?: boolean;
  needs_dc?: boolean;
  correction?: boolean;
  corrected?: boolean;
  undone?: boolean;
  head?: string;
  fields?: Record<string, unknown>;
}
type Ruling = { outcome: string; before: number; after: number; why: string; line: string };
type Score = { name: string; momentum: number };
type Session = { number: number; title: string | null; at: number; entry?: string };
type LatestEntry = { row: Row; line: string; loud: boolean; buttons: Button[] };
type ReviewItem = { kind: string; label: string; entries: string[]; rows: Row[]; buttons: Button[]; verdicts: Record<string, Button[]>; dismiss: Button };

/** One field of a form. views/corrections/inputs.py explains each member. */
interface Input {
  name: string;
  label: string;
  kind: "number" | "text" | "choice" | "toggle" | "list";
  choices?: { value: unknown; label: string }[];
  min?: number;
  max?: number;
  optional?: boolean;
  like?: string;
  shared?: boolean;
  unless?: string;
  value?: unknown;
  help?: string;
}
type RollForm = { title: string; command: Command; inputs: Input[] };
type Forms = { game: string; dcs: boolean; rolls: RollForm[]; amend: Input[]; rules: Input[]; numbers: Input[] };

type Measure = { label: string; unit: string; in_force: number; whatif: number };
type Measured = { name: string; rolls: number; measures: Measure[] };
type WhatIf = { characters: Measured[]; party: Measured; checkup: { text: string; rule_label: string }[] };

/** What the owner's `welcome` has besides. */
interface Reply {
  state?: SetUpState;
  games?: { game: string; title: string; questions: Input[] }[];
}

interface SetUpState {
  /** Those that can be opened, the archived ones last. */
  campaigns: string[];
  /** The deleted ones too. */
  listings: Listing[];
  backups: { folder: string; automatic: boolean; kept: Backup[] };
  tokens: Token[];
  shortcuts: Record<string, { on: boolean; path: string }>;
  phones: { can_switch: boolean; urls: string[] };
  demo: boolean;
}
type Token = { id: string; campaign: string; role: Role; made_at: number; connected: number; mine: boolean };
type Listing = { name: string; state: "active" | "archived" | "deleted"; former_names: string[] };
type Backup = { name: string; made_at: number; kind: string; size: number };

/** What the service found in a saved chat. */
type SavedChat = { vtt: string; game: string; rolls: number; without_dc: number; unreadable: number; warnings: string[] };

/** What an import would do, or did. */
/** A speaker of a saved chat who is, or may be, a player's character. */
interface Candidate {
  character: string;
  name: string;
  rolls: number;
  tracked: boolean;
  seated: boolean;
  doubted: boolean;
  twin: { character: string; name: string; merged: boolean } | null;
}

interface ImportReport {
  party: Candidate[];
  adds: boolean;
  lines: { text: string; details: string[] }[];
  scores: { name: string; was: number | null; now: number }[];
  warnings: string[];
  /** Sentences about the exhaustion that it causes. */
  harms: string[];
}
