// Looser views of the structs in service.d.ts, for code that handles frames of every type alike.

/** One object with the fields of every member of a union. */
type AnyOf<Union> = { [Key in Union extends unknown ? keyof Union : never]?: FieldOf<Union, Key> };
type FieldOf<Union, Key> = Union extends unknown ? (Key extends keyof Union ? Union[Key] : never) : never;

/** What a shim sends. A `message` and an `actor` are in the VTT's own form. */
interface Frame extends Omit<AnyOf<Protocol["request"]>, "type" | "id" | "message" | "actor" | "actors"> {
  type: string;
  id?: string;
  message?: { id?: string; _id?: string } & Stamped;
  actor?: Record<string, any>;
  /** Between Foundry's browsers only. The GM's turns it into `dialog`. */
  coming?: { roll?: Record<string, unknown>; card?: string; target?: string };
  [field: string]: unknown;
}

/** Any frame from the service. */
type Reply = { type: string } & Omit<AnyOf<Protocol["reply"] | OwnerWelcome>, "type">;

/** Sends a frame and resolves with its reply, which may be a refusal. It never rejects. */
type Ask = (frame: Frame) => Promise<Reply>;
/** A request from Set-up that is answered with the new state. */
type StateChange = Frame & {
  type: { [Name in keyof SetUpAnswers]: SetUpAnswers[Name] extends SetUpState ? Name : never }[keyof SetUpAnswers];
};
type Command = Press["command"];
