// The parts of Foundry VTT 12 to 14 that the module uses. Add a member here before using it.

interface Collection<T> extends Iterable<T> {
  readonly size: number;
  readonly contents: T[];
  get(id: string | null | undefined): T | undefined;
  has(id: string): boolean;
  find(test: (each: T) => unknown): T | undefined;
  filter(test: (each: T) => unknown): T[];
  some(test: (each: T) => unknown): boolean;
  reduce<Sum>(add: (sum: Sum, each: T) => Sum, start: Sum): Sum;
}

interface User {
  id: string;
  name: string;
  isGM: boolean;
  active: boolean;
  character: Actor | null;
  /** pf2e's. */
  settings?: { showCheckDialogs: boolean };
  targets: Set<{ document?: { uuid: string }; setTarget(targeted: boolean, options: { releaseOthers: boolean }): void }>;
}

interface Actor {
  documentName: "Actor";
  /** The compendium that holds it. */
  pack: string | null;
  id: string;
  name: string;
  type: string;
  img?: string;
  sheet: { render(force: boolean): unknown; close(): Promise<unknown> };
  isOwner: boolean;
  hasPlayerOwner: boolean;
  prototypeToken?: { name: string };
  appliedEffects: { name: string; statuses: Set<string> }[];
  flags: {
    core?: { sheetClass?: string };
    dnd5e?: { summon?: object; isPolymorphed?: boolean; originalActor?: string };
  };
  /** `attributes` and `traits` are dnd5e's. The rest are Ironsworn's. */
  system: { attributes?: { ac?: { value?: number }; exhaustion?: number }; traits?: { ci?: { value?: Iterable<string> } }; debility?: object } & Partial<Record<MeterName, Meter>>;
  /** pf2e only. */
  conditions?: { active?: { slug: string }[] };
  /** Older Ironsworn only. */
  toolset?: string;
  testUserPermission(user: User, level: "OWNER"): boolean;
  update(changes: Record<string, unknown>, options?: Record<string, unknown>): Promise<unknown>;
  delete(): Promise<unknown>;
  toggleStatusEffect(status: string): Promise<unknown>;
}
declare const Actor: { implementation: { create(data: object, options: { keepId: boolean }): Promise<Actor | undefined> } };
type MeterName = "momentum" | "health" | "spirit";
type Meter = { value: number; resetValue?: number };

/** An item or an active effect. */
interface Embedded {
  documentName: "Item" | "ActiveEffect";
  parent: Actor | Embedded | null;
}

type Combat = { combatants: Collection<{ actor: Actor | null }> };
type Speaker = { actor?: string | null; alias?: string };
type Stamped = { _stats?: { createdTime?: number; modifiedTime?: number } };

interface TokenBarFlags {
  what?: string;
  rollmode?: string;
  requests?: { type?: string; key?: string; name?: string }[];
  [token: `token${string}`]: { actorid?: string; roll?: object } | undefined;
}

interface ChatMessage extends Stamped {
  id: string;
  type: string;
  flags?: { "momentum-bridge"?: { offers?: Offer[] }; "monks-tokenbar"?: TokenBarFlags };
  author: User | null;
  speaker: Speaker;
  content?: string;
  rolls: Roll[];
  isContentVisible: boolean;
  update(changes: Record<string, unknown>): Promise<unknown>;
  updateSource(changes: object): void;
  delete(): Promise<unknown>;
  /** Set by Dice So Nice. */
  _dice3danimating?: boolean;
  toObject(): { _id: string; content?: string; whisper?: string[]; flags?: Record<string, unknown>; rolls: unknown[]; speaker?: Speaker; system?: { handler?: string; data?: { skill?: string }; targets?: { actor?: string; result?: string }[] } };
}
declare const ChatMessage: {
  getSpeakerActor(speaker: Speaker): Actor | null;
  implementation: { create(data: { content: string; speaker: Speaker; flags?: object }): Promise<ChatMessage> };
};

declare function fromUuidSync(token: string): { actor?: Actor | null; hidden?: boolean } | null;

/** dnd5e's has a `config`, whose `subject` is an actor or an item's activity. pf2e's has a `context`. */
interface RollDialogWindow {
  title?: string;
  config?: { subject?: Actor & { actor?: Actor; item?: { name: string } }; hookNames?: string[]; target?: number } & Partial<Record<"ability" | "skill" | "tool", string>>;
  context?: { type?: string; actor?: Actor; origin?: { actor?: Actor }; item?: { name: string }; options?: Iterable<string>; dc?: { value?: number } | null };
  close(): unknown;
}

declare class Roll {
  constructor(formula: string);
  total: number;
  dice: { total: number }[];
  evaluate(): Promise<this>;
  toMessage(data: { speaker: Speaker; flavor: string }, options: object): Promise<ChatMessage>;
}

/** What a render hook is given: an element, or from an older kind of window, jQuery. */
type Rendered = HTMLElement | ArrayLike<HTMLElement>;

/** What each hook is called with. */
type HookArguments = Record<"init" | "ready" | "userConnected" | "updateUser", []> &
  Record<`${"preCreate" | "create" | "update"}ChatMessage`, [ChatMessage]> &
  Record<"renderCombatTracker" | "renderPlayers" | "renderPlayerList", [app: unknown, html: Rendered]> &
  Record<"renderActorSheet" | "renderActorSheetV2", [sheet: { actor?: Actor }, html: Rendered]> &
  Record<`${"create" | "delete"}Actor`, [Actor]> &
  Record<`${"create" | "update" | "delete"}${Embedded["documentName"]}`, [Embedded]> & {
    updateActor: [actor: Actor, changes: object, options: Record<string, unknown>];
    renderD20RollConfigurationDialog: [dialog: RollDialogWindow, html: HTMLElement];
    renderCheckModifiersDialog: [dialog: RollDialogWindow, jQuery: ArrayLike<HTMLElement>];
    closeD20RollConfigurationDialog: [RollDialogWindow];
    closeCheckModifiersDialog: [RollDialogWindow];
    renderApplication: [RollDialogWindow];
    renderApplicationV2: [RollDialogWindow];
    deleteCombat: [combat: { started: boolean }];
    chatMessage: [log: unknown, text: string, data: { speaker: Speaker }];
    renderChatMessage: [message: ChatMessage, jQuery: ArrayLike<HTMLElement>];
    "dnd5e.renderChatMessage": [message: ChatMessage, html: HTMLElement];
    renderChatMessageHTML: [message: ChatMessage, html: HTMLElement];
  };
declare const Hooks: Record<
  "on" | "once" | "off",
  <Name extends keyof HookArguments>(name: Name, callback: (...args: HookArguments[Name]) => unknown) => number
> & { callAll(name: string, ...args: unknown[]): void };

type ActiveKey = { action: string; requiredModifiers?: string[]; optionalModifiers?: string[] };
type FoundryModule = { id: string; version: string; active: boolean; api?: object };

declare const CONFIG: {
  statusEffects: { id: string }[];
  IRONSWORN: { applications: Record<"IronswornRoll" | "IronswornRollMessage", new (from: object) => { createOrUpdate(): Promise<unknown> }> };
};

declare const game: {
  user: User;
  users: Collection<User> & { activeGM: User | null };
  actors: Collection<Actor>;
  messages: Collection<ChatMessage>;
  combats: Collection<Combat>;
  combat?: Combat | null;
  world: { id: string; title: string };
  system: { id: string; version: string };
  documentTypes: { Actor: string[] };
  modules: Pick<Collection<FoundryModule>, "filter"> & { get(id: string): FoundryModule };
  keybindings: { register(namespace: string, action: string, binding: object): void; activeKeys: Map<string, ActiveKey[]> };
  release: { generation: number; version: string };
  i18n: { lang: string };
  settings: {
    settings: Map<string, unknown>;
    register(namespace: string, key: string, options: object): void;
    get<Value = unknown>(namespace: string, key: string): Value;
    set(namespace: string, key: string, value: unknown): Promise<unknown>;
  };
  socket: {
    on(channel: string, callback: (packet: Record<string, unknown>, senderId: string) => void): void;
    emit(channel: string, packet: object, options: { recipients?: string[] }): void;
  };
  dice3d?: { waitFor3DAnimationByMessageID(id: string): Promise<boolean> };
};

declare const ui: {
  chat?: { isAtBottom: boolean; scrollBottom(): void; activate(): void };
  sidebar: { expand(): void };
  notifications: { notify(html: string, type: "info" | "warning", options: { console: boolean }): void };
};
