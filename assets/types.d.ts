// The shapes of the page's data, for `tsc`. The browser never loads this file.

// The scene: every input to what the stage shows. It is replaced, never changed in place.
// Python's Scene defines it. Only the fields that scripts use are listed here.

interface Scene {
  v: number;
  data: DataSource;
  /** Null until the points are edited. Until then, `data` says where to find them. */
  points: Points | null;
  queries: Query[];
  selected: Selected | null;
  model: ModelSettings;
  /** Whether clicked points join the training set. */
  join: boolean;
  /** Null asks the server for one that fits the points. */
  viewport: Box | null;
  /** The groups of controls on offer. Null is all of them. */
  controls: string[] | null;
  concealed: boolean;
  evaluation: { split: { kind: string }; file: NamedFile | null; view: string };
  new_rows: NamedFile | null;
  teaching: { guess_first: boolean };
  lesson: LessonPlace | null;
}

/** In data units. */
type Point = { x: number; y: number };
/** A label is a class, counted from 0, or a target value. */
type Points = { x: number[]; y: number[]; label: number[] };
/** A clicked point has a place. A typed one has a value for each feature of a table. */
type Query = Partial<Point> & { values?: unknown[] | null; label?: number | null };
/** A clicked point, a training row, a tested row or a new row. */
type Selected = Partial<Record<"query" | "row" | "tested" | "new", number | null>>;
type Box = { x: number[]; y: number[] };
type ModelSettings = { k: number; weighted: boolean };
type NamedFile = { hash: string; name: string };
type LessonPlace = { slug: string; step: number; strokes: number[][][]; met: boolean };
type DataSource = {
  kind: "generated" | "built-in" | "drawn" | "table";
  name: string;
  seed?: number;
  classes?: string[] | number;
  file?: NamedFile | null;
};

// The view: the server's answer to a scene.

interface View {
  /** The scene that this answers. Null before the first answer. */
  scene: Scene | null;
  data: StageData | null;
  map: RegionMap<ImageBitmap> | null;
  /** How many points train the model. */
  training: number;
  /** One for each query. */
  answers: (Answer | null)[];
  verdict: string | null;
  /** What to say in place of a verdict, for each tool. */
  invitations: Partial<Record<ToolName, string>> | null;
  notes: string[];
  evidence: Evidence | null;
  /** The classes that have points. */
  legend: number[];
  ramp: { low: number; high: number; lowText: string; highText: string } | null;
}

/** It leaves out the data and the map if the page has them already. The image is in base64. */
interface ViewReply extends Omit<View, "scene" | "data" | "map"> {
  data?: StageData;
  map?: RegionMap<string> | null;
  fit?: Box;
  more: boolean;
}

interface StageData {
  key: string;
  points: Points;
  classes: ClassLook[];
  shades: Look[];
  editable: boolean;
  curve: boolean;
  equalAxes: boolean;
  axes: { layout: { xaxis: object; yaxis: object; margin: Record<"l" | "r" | "t" | "b", number> } };
  caption: string;
}

interface RegionMap<Image> extends Box {
  key: string;
  image?: Image;
  marks?: Mark[];
  /** Drawn coarsely because the server was overloaded. */
  hurried?: boolean;
  smooth: boolean;
  ties: boolean;
}

type ComparedMap<Image> = RegionMap<Image> & { name: string; title: string };

interface Evidence {
  at: Point;
  marks: Mark[];
  votes: { look: ClassLook; share: number; text: string; link: string }[];
  filled: string[];
  columns: string[];
  rows: (Point & { row: number; look: Look; cells: string[]; links: string[]; leftOut?: true })[];
  footnote: string;
  shares: FeatureShares | null;
}

interface FeatureShares {
  names: string[];
  values: string[];
  overall: { title: string; widths: string[] };
  linked: Record<string, FeatureShares["overall"]>;
  rest: string;
}

type Answer = Point & { label: number };
type Look = { color: string; shape: string };
type ClassLook = Look & { name: string };

/** A color is the name of one of the page's own, or a label. */
type MarkStyle = { color: string | number; width?: number; opacity?: number; dashed?: boolean };
/** Null separates one line from the next. */
type PathMark = { type: "path"; x: (number | null)[]; y: (number | null)[]; fill: number };
type DotsMark = Box & { type: "dots"; radius: number; shape: string; fill: number };
/** With `from`, it sits on the line from there to its point. */
type LabelMark = Point & { type: "label"; text: string; rise: number; from?: Point };
type Mark = MarkStyle & (PathMark | DotsMark | LabelMark);

// Painting.

/** All that a picture of the stage holds. */
interface Drawing {
  frame: Frame;
  theme: Theme;
  looks: Pick<StageData, "classes" | "shades"> & Pick<View, "ramp">;
  map: View["map"];
  marks: Mark[];
  points: Points;
  /** Null for a typed query that the server has yet to place. */
  queries: (ShownQuery | null)[];
  /** The position of the selected query, or -1. */
  selected: number;
  /** How far its evidence has grown, from 0 to 1. */
  growth: number;
}

interface Theme {
  /** The page's own, by the names that marks may use. */
  colors: Record<string, string>;
  /** How much larger than usual to draw. */
  size: number;
  /** In pixels. */
  labelSize: number;
  font: string;
}

/** Its label is null until it is answered, and while the answer is hidden. */
type ShownQuery = Point & { label: number | null };
type Pen = CanvasRenderingContext2D;

// The state of the page that is neither saved nor undone. core/store.mjs has the first values.

interface Ui {
  page: "playground" | "lessons" | "lesson" | "glossary" | "activities" | "join";
  /** Whether the page has no stage, as a list has none. */
  stageless: boolean;
  drawer: string | null;
  /** Whether the scene is settled, so that the server may be asked about it. */
  ready: boolean;
  /** Whether the visitor has changed anything. Only then is the address written. */
  touched: boolean;
  /** A link that is being opened. */
  link: { fragment: string } | null;
  /** A pointer is down, and its edits are one step to undo. */
  gesture: boolean;
  /** That pointer has moved, so a coarse and quick map will do. */
  moving: boolean;
  /** This drag misses frames, so it is painted in fewer pixels; and a pan slides the old picture. */
  slowScreen: boolean;
  sliding: boolean;
  canUndo: boolean;
  canRedo: boolean;
  notice: string | null;
  /** Why the server cannot be asked just now. */
  failure: string | null;
  /** Why the server refused the scene, by panel. */
  problems: Record<string, string | null>;
  /** The glossary terms whose definitions are open. */
  defined: Record<string, boolean>;

  // The stage.
  tool: ToolName;
  /** The class, and the target value, that the drawing tools give. */
  brush: number;
  target: number;
  /** Whether the view answers the present scene. */
  current: boolean;
  /** Whether it has been out of date for long enough to notice. */
  late: boolean;
  /** Why the server refused the scene. */
  problem: string | null;
  /** Words that a lesson shows in place of the verdict. */
  headline: string | null;
  hover: Point | null;
  /** The neighbors of the place under the pointer. */
  preview: { marks: Mark[]; scene: Scene } | null;
  /** The neighbor or class that is pointed at, such as "row 7". */
  lit: string | null;
  /** The keyboard's cursor, and its place in words. */
  cursor: Pixel | null;
  cursorPlace: string | null;
  outOfView: string | null;

  // Tables and evaluation.
  /** The name of the table in the preview dialog. */
  opening: string | null;
  draft: Draft | null;
  previewed: boolean;
  canOpen: boolean;
  /** The first of the new rows that are listed. */
  firstNewRow: number;
  /** The chosen cell of the confusion matrix. */
  cell: string | null;
  /** Whether a long evaluation was stopped. */
  paused: boolean;
  /** Whether the maps of other models are in view. */
  comparing: boolean;

  // Lessons.
  course: Record<string, { step?: number }>;
  /** Whether any lesson was started, and the link that continues the course. */
  begun: boolean;
  onward: { href: string; text: string } | null;
  comingStep: string | null;
  /** The largest value of each of the step's sliders, by path. */
  ends: Record<string, number> | null;
  /** Whether a link's scene is shown in front of the learner's own work. */
  earlierWork: boolean;
  /** The step that was just left, until the server says whether its table comes along. */
  turnedFrom: Scene | null;

  // Activities and rooms. Their types are in activities.d.ts.
  play: Play | null;
  /** An activity is on its way, so the page's first scene is not wanted. */
  awaiting: boolean;
  /** The words on the player's cards. */
  card: Record<string, unknown> | null;
  /** Whether the step holds an answer back, and the question that then stands above the stage. */
  asking: boolean;
  question: string | null;
  receipt: string | null;
  editing: boolean;
  hasDraft: boolean;
  form: StepForm | null;
  review: Review | null;
  /** What is wrong with a field, and with the whole step. */
  formFault: string | null;
  stepFault: string | null;
  canUndoSteps: boolean;
  /** The text that was pasted into the gradebook. */
  receipts: string;
  canSaveGradebook: boolean;
  room: RoomView | null;
  tally: Tally | null;

  // Sharing and presenting.
  share: Share | null;
  /** What the large code is for, if not the scene; and what Share at the top would show. */
  sharing: Sharing | null;
  wholeSharing: Sharing | null;
  sharesWhole: boolean;
  shareCurrent: boolean;
  linkWithTables: boolean;
  showingCode: boolean;
  /** The progress of a download, in words. */
  saving: string | null;
  /** Guess first is on, though the scene cannot say so: see sharing/guessing.mjs. */
  guessFirst: boolean;
  /** The text of the Reveal button. Null hides it. */
  reveal: string | null;
  presentable: boolean;
  presenting: boolean;
  /** Whether a slide shows its keys and editing buttons, and how far its ideas have come. */
  presenterHelp: boolean;
  ideaDots: string;
  embedded: boolean;
  site: boolean;
}

/** The training table, a test file, or rows to label. */
type FileRole = "table" | "test" | "new";
type Draft = { name?: string; file?: NamedFile | null; role?: "test" | "new" };
type Share = { warning?: string | null; [field: string]: unknown };

interface Sharing {
  title: string;
  /** A room's code, and its link. */
  code?: string;
  share?: Share;
  /** Or how to ask for the link, and how to save a file in its place. */
  route?: "share" | "share-activity";
  request?: Record<string, unknown>;
  save?: () => Promise<void>;
}

interface State {
  scene: Scene;
  ui: Ui;
  view: View;
  frame: Frame | null;
  /** Marks that panels lay over the stage, by panel. */
  marks: Record<string, Mark[] | undefined>;
}

type Paths<Root extends string, T> = { [K in keyof T & string as `${Root}.${K}`]?: T[K] };

/** New values by path, such as {"model.k": 3}. A path starts at the scene, or with "ui.". */
type Changes = Partial<Scene> &
  Paths<"ui", Ui> &
  Paths<"ui.problems", { compare: string | null }> &
  Paths<"data", DataSource> &
  Paths<"model", ModelSettings> &
  Paths<"teaching", Scene["teaching"]> &
  Paths<"lesson", LessonPlace>;

// Input.

/** From the stage's top left corner. */
type Pixel = { left: number; top: number };
/** What is in view, and its size in pixels. */
type Frame = Box & { width: number; height: number };
/** A clicked point or a training point. */
type Target = { query: number; row?: undefined } | { row: number; query?: undefined };
type Drag = (to: Pixel) => void;

type StageToolName = "classify" | "add" | "spray" | "move" | "relabel" | "erase" | "pan" | "look";
type LessonToolName = "ask" | "pick" | "pen";
type ToolName = StageToolName | LessonToolName | "place";
type Tools = Record<ToolName, Tool>;

interface Tool {
  /** What a press does. It may return what the drag after it does. */
  press?: (at: Pixel, reach: number) => Drag | undefined;
  /** A CSS cursor. The default is a crosshair. */
  cursor?: string;
  /** A finger that starts on empty stage scrolls the page. */
  letsPageScroll?: true;
  /** It needs only the stage's units, so it need not wait for the training points. */
  worksWithoutPoints?: true;
  /** On the keyboard, Enter starts a drag and ends it. */
  dragsByKey?: true;
  /** What the Delete key removes. The default is the point at the cursor, or the selected one. */
  deletes?: "selected" | "nothing";
  /** Hovering shows the neighbors of the place under the pointer. */
  previews?: true;
  /** The wheel zooms, even without Ctrl. */
  wheelZooms?: true;
}

/** What `data-command` can name. Each gets the button, field or form that named it. */
type Commands = Record<string, (source: HTMLElement) => unknown>;

// What the server puts in the page.

interface PageData {
  page: Ui["page"];
  scene: Scene;
  limits: Record<
    "points" | "queries" | "coordinate" | "strokes" | "strokePoints" | "steps",
    number
  >;
  /** The name of the file on the command line. */
  file: string | null;
  /** Whether this is the exported site, which has no server. */
  site?: boolean;
  course?: { slug: string; title: string; steps: number; core: boolean }[];
  lesson?: { slug: string; title: string; steps: Record<number, Step> };
  activity?: Playable;
  /** The room that the address names. */
  code?: string | null;
}

interface Step {
  scene: Scene;
  /** Changes when the step's first scene does. */
  edition: string;
  hasGoal: boolean;
  title: string;
  layout: string;
  tool: ToolName;
  brush: number;
  axes: boolean;
  faint: boolean;
  anyData: boolean;
  /** What changes when the step is opened in the playground. */
  playground: Partial<Scene>;
}

// The server's replies.

/** `missing` is the hash of a table that the server needs. */
type ErrorReply = { error?: string; missing?: string | null };
type TablePreview = { draft: Draft; nodes: TreeNode[]; changes: Changes | null };
type TreeNode = string | [string, object, ...TreeNode[]];

/** By the name of the route under api/. */
interface Replies {
  view: ViewReply;
  preview: { marks: Mark[] };
  "compared-maps": { maps: ComparedMap<string>[] };
  "compared-scores": { scores: Record<string, string>; note: string; memo: object; more: boolean };
  open: Opened & { files: Record<string, string> };
  file: { hash: string };
  table: TablePreview;
  "second-table": TablePreview;
  "carry-table": { changes: Changes };
  share: Share;
  caption: { caption: string };
  "step-sheet": StepSheet;
  download: { lines: Record<number, string>; done: number; rows: number };
}

type PlotlyFigure = {
  data: object[];
  layout: { xaxis?: { title?: object; range?: number[] }; yaxis?: object };
};

/** A lesson's step for paper. The marks, headline and caption are its stage's. */
interface StepSheet {
  title: string;
  prose: TreeNode[];
  goal: TreeNode[] | null;
  scene: Scene;
  headline: string | null;
  marks: Mark[];
  caption: string;
  charts: ChartSheet[];
  memo: unknown;
  more: boolean;
}

interface ChartSheet {
  kind: string;
  title: string;
  caption: string;
  note?: string;
  wide?: boolean;
  /** In CSS, where it needs less than the usual. */
  height?: string | null;
  figure?: PlotlyFigure | null;
  nodes?: TreeNode[] | null;
}

interface PanelReply extends ErrorReply, Partial<StepReply> {
  ticket: number;
  busy?: true;
  marks: Mark[] | null;
  memo: unknown;
  more: boolean;
}

interface StepReply {
  slug: string;
  step: number;
  /** Whether only the step's question was sent. */
  hidden: boolean;
  headline: string | null;
  reshaped: Changes;
  solution: Changes;
  ends: Record<string, number>;
}

// What Dash, React and Plotly put on the window, and the events of components.js.

interface DocumentEventMap {
  "panel-reply": CustomEvent<PanelReply>;
  "callback-failed": CustomEvent<{ input: string; status?: number }>;
  "row-picked": CustomEvent<number>;
}

interface CloseWatcher extends EventTarget {
  destroy(): void;
}

interface Window {
  CloseWatcher?: new () => CloseWatcher;
  knn_playground: {
    drawNode(node: TreeNode): object | string;
    withColorsOf(element: Element, figure: PlotlyFigure): PlotlyFigure;
    /** What each graph shows, by its id, before its colors were filled in. */
    figures: Record<string, PlotlyFigure>;
    [component: string]: unknown;
  };
  ReactDOM: {
    createRoot(holder: Element): { render(content: unknown): void; unmount(): void };
    flushSync(change: () => void): void;
  };
  dash_core_components: { Graph: unknown };
  DashRenderer: unknown;
  dash_clientside: { set_props(id: string, props: object): void; [namespace: string]: object };
  Plotly: {
    newPlot(place: Element, data: object[], layout: object, config: object): Promise<unknown>;
  };
  React: {
    createElement(type: unknown, props: object, ...children: unknown[]): object;
    useMemo<T>(make: () => T, inputs: unknown[]): T;
    useSyncExternalStore<T>(subscribe: (listener: () => void) => () => void, read: () => T): T;
    useLayoutEffect(effect: () => void, inputs: unknown[]): void;
  };
}
