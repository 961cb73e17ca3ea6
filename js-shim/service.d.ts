// Generated from the service's structs by `make generated`. Do not edit.
export {};
declare global {
export interface Protocol {
  request: Message | Join | ReportActor | EndFight | Press | Chat | Decline | Withdraw | Ping | Playing;
  reply: Welcome | Update | Accepted | Refused | Ignored | Noted | Throw | Answer;
  ownerWelcome: OwnerWelcome;
  answers: Answers;
  setUpAnswers: SetUpAnswers;
}
export interface Message {
  type: "message";
  preview?: boolean;
  source: string;
  message: {
    [k: string]: any;
  };
  system?: string;
  actor?: {
    [k: string]: any;
  };
  actors?: {
    [k: string]: {
      [k: string]: any;
    };
  };
  thrown?: number[];
}
export interface Join {
  type: "join";
  preview?: boolean;
  id: string;
  source: string;
  system?: string;
  who?: Who;
  world?: string;
  adopt?: boolean;
}
/**
 * The person behind a relayed press or line, as the VTT vouches for them.
 */
export interface Who {
  name: string;
  id?: string;
  gm?: boolean;
  owns?: string[];
}
export interface ReportActor {
  type: "actor";
  preview?: boolean;
  id: string;
  source: string;
  actor: {
    [k: string]: any;
  };
  system?: string;
  deleted?: boolean;
}
export interface EndFight {
  type: "end_fight";
  preview?: boolean;
  id: string;
}
export interface Press {
  type: "press";
  preview?: boolean;
  id: string;
  who?: Who;
  approved?: boolean;
  thrown?: number[];
  command: {
    [k: string]: any;
  };
  dialog?: RollDialog;
}
/**
 * The roll that a button was pressed in place of. Only the GM's browser may fill in the last two.
 */
export interface RollDialog {
  source: string;
  roll: {
    [k: string]: any;
  };
  card?: {
    [k: string]: any;
  } | null;
  target?: {
    [k: string]: any;
  } | null;
}
export interface Chat {
  type: "chat";
  preview?: boolean;
  id: string;
  who?: Who;
  approved?: boolean;
  thrown?: number[];
  text: string;
  speaker?: string;
}
/**
 * The GM's no to a player's request.
 */
export interface Decline {
  type: "decline";
  preview?: boolean;
  id: string;
  request: string;
}
/**
 * A player takes back what they have asked for a character.
 */
export interface Withdraw {
  type: "withdraw";
  preview?: boolean;
  id: string;
  character: string;
}
export interface Ping {
  type: "ping";
  preview?: boolean;
  id?: string;
}
/**
 * The characters whose players are connected, until the next such frame or the socket closes.
 */
export interface Playing {
  type: "playing";
  preview?: boolean;
  id?: string;
  /**
   * @maxItems 500
   */
  characters: string[];
}
export interface Welcome {
  type: "welcome";
  campaign: string;
  campaign_id?: string;
  role: "gm" | "viewer";
  position?: number;
  characters: Character[];
  party: Party;
  public?: Public;
  version?: string;
}
export interface Character {
  id: string;
  name: string;
  momentum: number;
  reset: number;
  max: number;
  conditions: string[];
}
export interface Party {
  game: string;
  seats: Seat[];
  notes?: string[];
  buttons?: Button[];
  waits?: Card[];
  requests?: Card[];
  scores_hidden?: boolean;
  latest?: LatestRoll;
  language?: "de" | "en" | "es" | "fr" | "pt-BR" | "ru";
}
/**
 * One character's row in the party panel.
 */
export interface Seat {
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
  colour?: string;
  absent?: boolean;
}
/**
 * Sends `command` in a `press`, or opens a menu of further buttons by sending the query `menu`.
 */
export interface Button {
  label: string;
  who: "gm" | "owner";
  command?: {
    [k: string]: any;
  };
  menu?: MenuQuery;
  title?: string;
  field?: Field;
  confirm?: boolean;
  pressed?: boolean;
  quiet?: boolean;
  approves?: Who;
  shows?: string;
  repeatable?: boolean;
  asks?: Button[];
  stays_open?: boolean;
  tucked?: boolean;
}
/**
 * The `menu` query as a button holds it, without an id.
 */
export interface MenuQuery {
  type: "query";
  menu: string;
  about?: string;
  ask: "menu";
}
/**
 * A value that the person types, to be put into the button's command.
 */
export interface Field {
  name: string;
  kind: "number" | "text";
  optional?: boolean;
  value?: number | string;
}
/**
 * One entry's lines and buttons. One with none of them clears what was drawn for the entry.
 */
export interface Card {
  entry: string;
  character?: string;
  name?: string;
  line?: string;
  gm_line?: string;
  loud?: boolean;
  matters?: boolean;
  news?: boolean;
  buttons?: Button[];
  tone?: "" | "burn" | "gain" | "loss";
  released?: boolean;
  score_only?: boolean;
}
export interface LatestRoll {
  roll: string;
  card: Card;
}
/**
 * The part of a frame that a shim may pass on to players' browsers.
 */
export interface Public {
  cards?: Card[];
  party?: Party;
  stale?: boolean;
}
/**
 * A change made by someone else.
 */
export interface Update {
  type: "update";
  id: string | null;
  notices?: Notice[];
  position?: number;
  rulings: Ruling[];
  characters: Character[];
  duplicate?: boolean;
  withdrawn?: string[];
  removed?: string[];
  head?: string;
  summary?: string;
  cards?: Card[];
  stale?: boolean;
  party?: Party;
  public?: Public;
  effects?: Effect[];
  whispered?: Card[];
  chat?: ChatReport;
  unread?: string;
  announce?: boolean;
}
/**
 * Words that belong to no card: help, a recap, an answer to a player.
 */
export interface Notice {
  text: string;
  to?: "everyone" | "gm" | "sender";
  player?: Who;
  character?: string;
  tone?: "" | "burn" | "gain" | "loss";
  offers?: Offer[];
  request?: "closed" | "granted" | "waiting";
}
/**
 * A button beside a notice, which types a line for whoever presses it.
 */
export interface Offer {
  label: string;
  line: string;
}
/**
 * Holds no DC or margin. `Audience.ruling` says how much of it a viewer gets.
 */
export interface Ruling {
  entry: string;
  character: string;
  outcome: string;
  before: number;
  after: number;
  reasons: string[];
  flags: string[];
}
/**
 * A value to write to the VTT's own character sheet. It is absolute, so twice is the same as once.
 */
export interface Effect {
  character: string;
  stat: string;
  value: number;
}
/**
 * A change in words, for a VTT whose players see only its chat.
 */
export interface ChatReport {
  lines: ChatLine[];
  scores: string;
  about?: string[];
  asked_by?: Who;
}
export interface ChatLine {
  text: string;
  to?: Who;
  matters?: boolean;
  whole?: boolean;
}
export interface Accepted {
  type: "accepted";
  id: string | null;
  notices?: Notice[];
  position?: number;
  rulings: Ruling[];
  characters: Character[];
  duplicate?: boolean;
  withdrawn?: string[];
  removed?: string[];
  head?: string;
  summary?: string;
  cards?: Card[];
  stale?: boolean;
  party?: Party;
  public?: Public;
  effects?: Effect[];
  whispered?: Card[];
  chat?: ChatReport;
  unread?: string;
}
export interface Refused {
  type: "refused";
  id: string | null;
  notices?: Notice[];
  code: string;
  message: string;
  adoptable?: boolean;
}
export interface Ignored {
  type: "ignored";
  id: string | null;
  notices?: Notice[];
  reason: string;
  unread?: string;
  effects?: Effect[];
}
/**
 * Understood, with nothing to store.
 */
export interface Noted {
  type: "noted";
  id: string | null;
  notices?: Notice[];
}
/**
 * Throw these dice in the open, then send the same frame again with their faces in `thrown`.
 */
export interface Throw {
  type: "throw";
  id: string | null;
  notices?: Notice[];
  dice: number[];
  character: string;
  label: string;
}
export interface Answer {
  type: "answer";
  id: string | null;
  notices?: Notice[];
  result: any;
}
export interface OwnerWelcome {
  type: "welcome";
  role: "owner";
  games: GameChoice[];
  state: SetUpState;
}
/**
 * A game that a new campaign may play, with the house rules that it asks about.
 */
export interface GameChoice {
  game: string;
  title: string;
  questions: Input[];
}
export interface Input {
  name: string;
  label: string;
  kind: "choice" | "list" | "number" | "text" | "toggle";
  choices?: Choice[];
  min?: number;
  max?: number;
  optional?: boolean;
  like?: string;
  value?: any;
  help?: string;
}
export interface Choice {
  value: any;
  label: string;
}
/**
 * All that the Set-up page draws.
 */
export interface SetUpState {
  campaigns: string[];
  listings: Listing[];
  backups: KeptBackups;
  tokens: Token[];
  shortcuts: {
    [k: string]: ShortcutState;
  };
  phones: Phones;
  demo: boolean;
}
export interface Listing {
  name: string;
  state: "active" | "archived" | "deleted";
  former_names: string[];
}
export interface KeptBackups {
  folder: string;
  automatic: boolean;
  kept: BackupInfo[];
}
export interface BackupInfo {
  name: string;
  made_at: number;
  kind: string;
  size: number;
}
export interface Token {
  id: string;
  campaign: string;
  role: "gm" | "owner" | "viewer";
  made_at: number;
  overlay: boolean;
  connected: number;
  mine: boolean;
}
export interface ShortcutState {
  on: boolean;
  path: string;
}
export interface Phones {
  can_switch: boolean;
  urls: string[];
}
export interface Answers {
  cards: Cards;
  party: Party;
  menu: Menu;
  forms: Forms;
  corrections: Corrections;
  new_dice: DiceForm;
  latest: Latest;
  log: Page;
  chart: Figure;
  why: Why;
  check: GameChecked;
  whatif: WhatIf;
  review: Review;
  open_rolls: OpenRolls;
  verify: Verified;
  recap: RecapText;
  export: Part;
}
export interface Cards {
  cards: Card[];
}
export interface Menu {
  buttons: Button[];
}
export interface Forms {
  game: string;
  rolls: RollForm[];
  line: string;
  amend: Input[];
  dcs: boolean;
  rules: Input[];
  numbers: Input[];
}
export interface RollForm {
  title: string;
  command: {
    [k: string]: any;
  };
  inputs: Input[];
  thrown: string[];
}
export interface Corrections {
  rows: Button[][];
}
export interface DiceForm {
  target: string;
  sides: Thrower[];
}
export interface Thrower {
  name: string;
  inputs: Input[];
}
export interface Latest {
  entries: LatestEntry[];
}
export interface LatestEntry {
  row: Row;
  line: string;
  loud: boolean;
  tone: "" | "burn" | "gain" | "loss";
  buttons: Button[];
}
export interface Row {
  position?: number;
  id: string;
  type: string;
  session: number;
  at: number;
  sent_by?: string;
  character?: string;
  name?: string;
  text: string;
  target?: string;
  reason?: string;
  now?: Said;
  then?: Said;
  told?: Told[];
  was?: string;
  notes?: string[];
  about?: Link[];
  follow_up?: boolean;
  rolled?: boolean;
  imported?: boolean;
  npc?: boolean;
  needs_dc?: boolean;
  correction?: boolean;
  corrected?: boolean;
  undone?: boolean;
  head?: string;
  fields?: {
    [k: string]: any;
  };
}
/**
 * A ruling, or the bare change of score that another kind of entry made.
 */
export interface Said {
  outcome: string;
  before: number;
  after: number;
  why: string;
  line: string;
  outcome_name: string;
}
/**
 * A ruling as it was announced.
 */
export interface Told {
  line: string;
  cause: string;
  position: number;
}
export interface Link {
  id: string;
  text: string;
}
export interface Page {
  rows: Row[];
  cursor: string | null;
  kinds: string[];
  sessions: SessionHeading[];
  characters: [string, string][];
  kind_names: string[];
}
export interface SessionHeading {
  number: number;
  title: string | null;
  at: number;
  entry?: string;
}
/**
 * The arguments of Plotly's `newPlot`.
 */
export interface Figure {
  data: {
    [k: string]: any;
  }[];
  layout: {
    [k: string]: any;
  };
  config: {
    [k: string]: any;
  };
}
export interface Why {
  character: Character;
  summary: string;
  start: number;
  rows: Row[];
  earlier: number;
  unmoved: number;
  held: number;
}
export interface GameChecked {
  summary: string;
  lines: CheckLine[];
  report: string;
}
export interface CheckLine {
  probe: string;
  state: "fails" | "untried" | "works";
  title: string;
  text: string;
}
export interface WhatIf {
  set: {
    [k: string]: any;
  };
  characters: Fared[];
  party: Fared;
  checkup: Remark[];
  alternatives: Alternative[];
}
export interface Fared {
  character: string;
  name: string;
  rolls: number;
  measures: Compared[];
}
export interface Compared {
  label: string;
  unit: string;
  played: number;
  in_force: number;
  whatif: number;
}
export interface Remark {
  text: string;
  rule: string;
  rule_label: string;
}
/**
 * A what-if in one or two sentences, for house rules that are worth a try.
 */
export interface Alternative {
  text: string;
  label: string;
  set: {
    [k: string]: any;
  };
}
export interface Review {
  items: ReviewItem[];
  total: number;
  folded: Folded[];
  dismiss_folded: Button | null;
}
export interface ReviewItem {
  kind: string;
  label: string;
  entries: string[];
  rows: Row[];
  buttons: Button[];
  verdicts: {
    [k: string]: Button[];
  };
  dismiss: Button;
}
/**
 * The items of one kind from before the latest session.
 */
export interface Folded {
  kind: string;
  label: string;
  items: ReviewItem[];
  dismiss: Button;
}
export interface OpenRolls {
  groups: ReviewItem[];
  total: number;
  more: boolean;
}
export interface Verified {
  ok: boolean;
  message: string;
  position: number | null;
  head: string;
}
export interface RecapText {
  text: string;
}
/**
 * Ask again with `cursor` until there is none; the texts in order are the file.
 */
export interface Part {
  filename: string;
  media_type: string;
  text: string;
  cursor: string | null;
}
export interface SetUpAnswers {
  get_state: SetUpState;
  make_campaign: SetUpState;
  rename_campaign: SetUpState;
  set_campaign_state: SetUpState;
  erase_campaign: SetUpState;
  save_backup: SetUpState;
  get_backup_failure: string | null;
  download_backup: Piece;
  compare_backup: BackupComparison;
  go_back: WentBack;
  bring_in: SetUpState;
  make_token: NewToken;
  revoke_token: SetUpState;
  install_shim: InstalledShim;
  download_shim: ZippedShim;
  set_shortcut: SetUpState;
  set_phones: SetUpState;
  start_drop: null;
  drop_piece: null;
  read_drop: ChatSummary;
  import_form: ImportForm;
  preview_import: ImportReport;
  import_drop: ImportReport;
  try_rules: WhatIf;
  quit: SetUpState;
}
export interface Piece {
  data: string;
  more: boolean;
}
export interface BackupComparison {
  campaigns: Comparison[] | null;
}
/**
 * One campaign of a backup, beside the same campaign in the database.
 */
export interface Comparison {
  name: string;
  differs: boolean;
  summary: string;
}
export interface WentBack {
  campaigns: string[];
  kept: string | null;
}
/**
 * A GM's has only `pairing`, and a viewer's all the rest.
 */
export interface NewToken {
  pairing?: string;
  links?: string[];
  code?: string;
  overlay?: string;
}
export interface InstalledShim {
  folder: string;
}
export interface ZippedShim {
  name: string;
  data: string;
}
export interface ChatSummary {
  game: string;
  vtt: string;
  rolls: number;
  without_dc: number;
  unreadable: number;
  warnings: string[];
}
export interface ImportForm {
  inputs: Input[];
}
export interface ImportReport {
  adds: boolean;
  lines: Line[];
  scores: Score[];
  warnings: string[];
  harms: string[];
  party: Candidate[];
}
export interface Line {
  text: string;
  details: string[];
}
export interface Score {
  name: string;
  was: number | null;
  now: number;
}
/**
 * A speaker of the chat who is, or may be, a player's character.
 */
export interface Candidate {
  character: string;
  name: string;
  rolls: number;
  tracked: boolean;
  seated: boolean;
  doubted: boolean;
  twin: Twin | null;
}
export interface Twin {
  character: string;
  name: string;
  merged: boolean;
}
}
