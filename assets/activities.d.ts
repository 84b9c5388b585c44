// The shapes of activities and rooms, for `tsc`. Python's state/activity.py defines the document.

interface Activity {
  knn_activity: number;
  id: string;
  title: string;
  feedback: boolean;
  for_students: boolean;
  steps: WrittenStep[];
}

interface WrittenStep {
  id: string;
  scene: Scene;
  words: string;
  question: Question | null;
  key: { choice: number | null; number: number | null; place: number[] | null; why: string };
  see?: string | null;
}

interface Question {
  kind: string;
  text: string;
  choices: string[];
  axes: string[];
  wanted: number;
  within: number | null;
  aid: string;
}

/** An activity as Python prepares it for the player. */
interface Playable {
  about: Omit<Activity, "steps">;
  steps: PlayStep[];
  /** Of a built-in one, with the links that its last page offers. */
  address?: string | null;
  onward?: string[][];
}

interface PlayStep {
  written: WrittenStep;
  /** Names the question. Answers are kept by it. */
  stamp: string;
  /** The scene to open, where that is not the written one. */
  opening: Scene | null;
  /** The written one, or the guess that "Guess first" asks for. */
  question: Question | null;
  prompt: string | null;
  /** Until the answer is shown, the stage has no controls; and it shows no answers. */
  still: boolean;
  hidden: boolean;
  lessonStep?: Step;
  described?: string;
  aids?: Mark[];
}

type StudentAnswer = number | string | number[];
type Outcome = { words: string; right?: boolean | null; reason?: string; marks?: Mark[] };
type Opened = { scene?: Scene; activity?: Playable | null; progress?: Partial<Play> };

/** A guest has only the open step. The records are by stamp. */
interface Play extends Playable {
  role: "alone" | "host" | "guest";
  at: number;
  count: number;
  answers: Record<string, StudentAnswer>;
  shown: Record<string, boolean>;
  outcomes: Record<string, Outcome | undefined>;
  /** Where this student is asked to classify, and what chose those places. */
  places: Record<string, number[][] | undefined>;
  seed: number;
  unsent?: boolean;
}

interface ActivityKeys {
  turn(by: 1 | -1): void;
  canReveal(): boolean;
  choose(position: number): void;
  /** False if the step has no answer of its own to hide. */
  toggleAnswer(): boolean;
}

// The editor and the gradebook.

interface StepForm extends Record<"title" | "words" | "kind" | "text" | "choices" | "why", string> {
  feedback: boolean;
  x: string;
  y: string;
  wanted: number;
  within: string;
  right: string;
  number: string;
  hides: boolean;
  offers: Record<string, boolean>;
  isLesson: boolean;
  isStill?: boolean;
  choicesName?: string;
  preset?: string;
}

type Review = { opening?: Scene; prompt?: string; classes?: [number, string][]; fault?: string };

interface Gradebook {
  summary?: string;
  csv?: string | null;
  questions?: { title: string; result: string; mistakes: string }[];
  problems: string[];
}

// Rooms.

/** Of two answers, or two steps, the one with the higher turn counts. */
type Given = { value: StudentAnswer; turn: number };

interface HostedRoom extends Pick<Play, "at" | "shown"> {
  key: string;
  code: string;
  title: string;
  turn: number;
  began: number;
  returnTo: string;
}

/** What the teacher's page has read of the log. Answers are by stamp, and then by student. */
interface Collected {
  log: string;
  read: number;
  students: Record<string, true>;
  answers: Record<string, Record<string, Given>>;
}

interface Seat {
  code: string;
  student: string;
  began: number;
  room: string | null;
  seat: string;
  given: Record<string, Given>;
  /** The turn of each answer that the server has taken under this seat. */
  sent: Record<string, number>;
}

type Showing = { step: PlayStep; title: string; shown: boolean } & Record<
  "at" | "count" | "turn",
  number
>;
type RoomView = {
  code?: string;
  share?: Share;
  count?: string;
  hasRemoved?: boolean;
  status?: string | null;
};

interface RoomNews {
  code: string;
  log?: string;
  read: number;
  messages?: (Given & { student: string; stamp: string })[];
  share?: Share;
  wantsStep?: boolean;
  taken?: boolean;
  ended?: boolean;
}

interface Tally {
  headline?: string;
  summary: string;
  bars?: { text: string; count: number; share: number; right: boolean | null; look?: Look }[];
  items?: { student: string; text: string }[];
  hasUnread?: boolean;
  marks?: Mark[];
  map?: RegionMap<string>;
  changes?: Changes;
}

interface Replies {
  mark: Outcome;
  places: { places: number[][] };
  receipt: { text: string };
  gradebook: Gradebook;
  "receipts-in-export": { text: string; without: string[] };
  review: Review;
  "lesson-steps": { lessons: [string, string, string[]][] };
  playable: { activity: Playable };
  "student-copy": { activity: Activity };
  "share-activity": Share;
  "room-host": RoomNews;
  "room-guest": {
    status: "open" | "waiting" | "ended";
    room: string;
    seat: string;
    showing?: string;
  };
  tally: Tally;
}
