// What Python and the page say to each other. patience_widget/board/wire.py and table_setup.py
// are the other half.

export type Point = readonly [x: number, y: number];

/** `face` is empty for a face-down card. `x` and `y` are from its place, before it closes up. */
export type Card = readonly [tag: number, face: string, x: number, y: number, template: number];
export type Piles = Readonly<Record<string, readonly Card[]>>;
export type Patch = Record<string, [kept: number, rest: Card[]]>;

export interface Art {
  definitions: string;
  templates: string[];
  /** Those besides the one in the definitions. */
  backs: Record<string, string>;
}

export interface Place {
  name: string;
  title: string;
  /** A move may name this instead of the place, and Python picks the member. */
  group: string | null;
  key: string;
  angle: number;
  fan: Point;
  labelAt: Point;
  art: string;
  /** A click on it turns cards, and those that land on it lie face down. */
  turns: boolean;
  /** That click deals to every pile. */
  dealsOut: boolean;
  /** Cards might be put on it. */
  receives: boolean;
  /** Cards fan out from its top one, and several may be picked up together. */
  builds: boolean;
  /** Its cards have arrived, so a click that fails to add one does not pick one up. */
  final: boolean;
  /** Its cards have nowhere else to go, so a click sends one there. */
  sendsTo: string | null;
  /** A card that is put on it leaves for there, along with its own. */
  discardsTo: string | null;
  /** Its card cannot be picked up while any of these has one. */
  coveredBy: string[];
  /** Its label is a sign on the corner of its cards. */
  badge: boolean;
  /** Only its top few cards can show. */
  squared: boolean;
}

export interface Arrangement {
  width: number;
  height: number;
  centres: Record<string, Point>;
  headings: [text: string, x: number, y: number][];
  /** For each pile that fans, how far its last card may lie from its first. */
  rooms: Record<string, number>;
  /** The piles that also take any height that there is to spare. */
  stretchy: string[];
}

/** A rule. It speaks of `piles`, and a scene cites it by `key`. */
export type Passage = [text: string, piles: string[], key: string, obvious: boolean];
export type Section = [title: string, Passage[], examples: [markup: string, words: string][]];

/** All that stays the same throughout a deal. */
export interface TableSetup {
  places: Place[];
  /** By their keys. */
  groups: Record<string, string>;
  keyHelp: [keys: string, meaning: string][];
  pointerHelp: string;
  /** The best looking comes first. */
  arrangements: [Arrangement, ...Arrangement[]];
  guide: Section[];
  title: string;
  seed: string;
  /** Why the solver is slow here, and what to do about it. */
  slowness: string | null;
}

export interface Options {
  theme: "auto" | "light" | "dark";
  felt: string;
  card_back: string;
  show_timer: boolean;
  one_tap: boolean;
  difficulty: string | null;
  four_color: boolean;
  auto_play: boolean;
  peek: boolean;
  show_winnable: boolean;
  winnable_only: boolean;
  speed: number;
}

export type Arrow = [source: string, target: string, count: number];

export interface WireReview {
  text: string;
  /** Null while the search runs. Positions between the two are undecided. */
  span: [lastWinnable: number, firstLost: number] | null;
  lostAt?: number | null;
  /** The last move after which there was still a win to be found. */
  winFrom?: number;
  arrow?: Arrow;
}

export interface WireLesson {
  title: string;
  step: number;
  /** A 1 or a 0 for each step. */
  done: string;
  heading: string;
  text: string;
  feedback: string;
  task: boolean;
  solved: boolean;
  /** Only the last step has one. */
  summary: string;
  learner: string;
  asksFor: "card" | "pile" | "number" | "choice" | null;
  choices: string[];
  canStartAgain: boolean;
  /** Whether a game is waiting for its board back. */
  isBorrowed: boolean;
  /** An index of -1 is an empty place. */
  lit: [pile: string, index: number][];
}

/** Text for one view to copy or, if it has a name, to download. */
export interface Outgoing {
  view: string;
  text: string;
  name?: string;
}

export interface WireHint {
  text: string;
  chance?: number | null;
  /** Which cards the advice comes from. */
  basis: string;
  arrow: Arrow | null;
  canGoBack: boolean;
  canGoOn: boolean;
  /** How far along its line the picture is, and how far it can go. */
  step: number;
  steps: number;
  others: {
    caption: string;
    reason: string;
    chance: number | null;
    move: Action;
  }[];
}

export interface Tile {
  name: string;
  title: string;
  description: string;
  winnable: string;
  picture: string;
  keywords: string;
}

export interface WireStatistics {
  games: [title: string, figures: [name: string, value: string][]][];
  earlier: [id: string, name: string, details: string][];
  hasMore: boolean;
}

/** What a game of real cards is asking, and the answers on offer. */
export interface WirePad {
  /** How to deal, until the first card is told. */
  layout: string;
  question: string;
  note: string;
  /** The keys, a suit at a time. There are none while no card is wanted. */
  pack: string[];
  possible: string[];
  buttons: [name: string, Action][];
  /** The card in question. A gap in a grid has no tag. */
  ring: [pile: string, tag: number | null] | null;
  /** The tags of the cards that a tap on the table chooses. */
  picks: number[];
}

export interface Banner {
  kind: "won" | "stuck";
  title: string;
  text: string;
  playOn: string | null;
  /** No move could have changed the ending. */
  wasLuck?: true;
}

export interface Scene {
  revision: number;
  /** Counts changes to the game; a request says which one the player saw. */
  version: number;
  deal: number;
  acknowledged: Record<string, number>;
  piles: Piles;
  /** The pictures between the previous revision and this one. */
  frames: Patch[];
  labels: Record<string, string>;
  /** Art for the empty places whose look changes in play. */
  outlines: Record<string, string>;
  /** Legal targets by source and count, as in "T1x3". The obvious one is first. */
  targets: Record<string, string[]>;
  stock: [source: string, target: string, count: number] | null;
  /** The moves that one click on a pile makes. */
  clicks: Record<string, [source: string, target?: string]>;
  goal: string;
  standing: string;
  record: string;
  /** The seconds played, and how many more will count if no move is made. */
  /** Such as "An easy deal". Most deals have none. */
  dealName: string;
  clock: [seconds: number, more: number] | null;
  said: string;
  notice: string | null;
  status: "playing" | "won" | "stuck";
  banner: Banner | null;
  hint: WireHint | null;
  thinking: boolean;
  following: boolean;
  light: "checking" | "winnable" | "unwinnable" | "unknown" | null;
  lightText: string;
  hasWinToShow: boolean;
  /** Whether a scene may follow that no request asked for. */
  working: boolean;
  /** Counts the changes that Play line, Go back and their like have made to the game. */
  changesByJobs: number;
  canFinish: boolean;
  hasLastGame: boolean;
  /** The games on offer have changed. */
  newMenu?: true;
  cursor: number;
  /** The move list from `first` to its end. */
  list: [first: number, captions: string[]];
  options: Options;
  /** The rule that was just broken, or that compelled a move. */
  rule: string | null;
  /** The two ends of the move that was just refused. */
  refusedPiles?: string[];
  /** Actions and options whose controls are hidden. */
  withheld: string[];
  review: WireReview | null;
  lesson?: WireLesson;
  pad?: WirePad;
  savesTo: string | null;
  historyIn: string | null;
  saveProblem: string | null;
  outgoing?: Outgoing;
  gallery?: [heading: string, Tile[]][];
  statistics?: WireStatistics;
}

export type Action =
  | { action: "move"; source: string; count?: number; card?: number; target?: string; most?: true }
  | { action: "stock" | "undo" | "redo" | "restart" | "finish" | "play_on" | "list" }
  | { action: "hint" | "play_hint" | "close_hint" | "back_to_winnable" | "last_game" }
  | {
      action: "review" | "copy" | "download" | "next" | "back" | "show_me" | "show_win" | "gallery";
    }
  | { action: "teach" | "stop_teaching" | "start_again" | "hand_in" }
  | { action: "answer"; text?: string; choice?: number; pile?: string; depth?: number }
  | { action: "name"; name: string }
  | { action: "statistics"; listed: number }
  | { action: "tell"; face: string }
  | { action: "pick"; card: number }
  | { action: "untell" }
  | { action: "reopen"; id: string }
  | { action: "open"; name: string; base64: string }
  | { action: "step"; step: number }
  | { action: "preview"; by: number }
  | { action: "follow"; value: boolean }
  | { action: "go_to"; move: number }
  | { action: "deal"; game?: string; seed?: string }
  | { action: "option"; name: keyof Options; value: string | boolean | number | null };

export type Request = Action & { view: string; number: number; version: number; revision: number };

export interface Traits {
  _art: string;
  _table: string;
  _scene: string;
  _requests: Request[];
  _changes_seen: number;
}

/** The top `count` cards of a pile. */
export interface Grip {
  pile: string;
  count: number;
}
