"""The coded values that records hold."""

from enum import IntEnum, auto


class Outcome(IntEnum):
    PLAYING = 0
    WON = auto()
    DEAD = auto()
    FAILED = auto()
    TIMEOUT = auto()
    THRESHOLD = auto()
    HALTED = auto()  # by a `Fault`: the batch stops with an error


class Source(IntEnum):
    """Where a wound came from."""

    STARVATION = 0
    FIGHT = auto()
    MORALE = auto()
    EVENT = auto()
    ACTION = auto()


class Work(IntEnum):
    """What an action does besides its effects."""

    PLAIN = 0
    RESPOND = auto()
    EXPLORE = auto()
    GATHER = auto()
    PLANT = auto()
    IMPROVE = auto()
    REPAIR = auto()
    STRIP = auto()
    UNBLOCK = auto()
    RESTART = auto()
    # Skills take no pawn, and are no jobs.
    SKILL = auto()
    REROLL = auto()
    EXTRA_PAWN = auto()


class Wait(IntEnum):
    """The kinds of `Pending` item on the stack of effects."""

    EFFECTS = 0
    CHOICES = auto()
    SEATS = auto()  # the seats still to be struck by an entry with seat = "each"


class Trait(IntEnum):
    """What is special about a quantity."""

    PLAIN = 0
    PERSONAL = auto()  # it has consecutive numbers, one for each seat
    STANDING = auto()  # 1 once its facility has been raised
    # A facility that is not running keeps these as they are (P8).
    MARKER = auto()
    GREENHOUSES = auto()
    PLANTS = auto()  # the next number after its farm's greenhouses


class Fault(IntEnum):
    """Why an order is illegal, or why a scenario cannot go on."""

    NONE = 0
    ENDLESS_CHAIN = auto()
    TOO_MANY_NEEDS = auto()
    TOO_MANY_LASTING = auto()
    TOO_MANY_FOLLOW_UPS = auto()
    WRONG_SHUTDOWNS = auto()
    WRONG_PORTIONS = auto()
    NO_SUCH_SAMPLE = auto()
    CHOICE_CLOSED = auto()
    NO_SUCH_DIE = auto()
    SKILL_CLOSED = auto()
    WRONG_SKILL = auto()
    WRONG_MACHINE = auto()
    SHUT_DOWN = auto()
    CONDITIONS_UNMET = auto()
    TOO_OFTEN = auto()
    USED_UP = auto()
    WRONG_LEADER = auto()
    LEADER_BUSY = auto()
    OUT_OF_PAWNS = auto()
    UNDER_PRICE = auto()
    WRONG_ROVER = auto()
    CANNOT_PAY = auto()
    CANNOT_PAY_FEE = auto()
    NOT_OPEN = auto()
    NOTHING_LEFT = auto()
    CANNOT_PLANT = auto()
    CANNOT_REPAIR = auto()
    NO_TILE = auto()
    NEEDS_ROVER = auto()
    WRONG_SPACE = auto()
    NO_TRAIL = auto()
    NOT_IN_FORCE = auto()


class Note(IntEnum):
    """Something that happened, for a replay to put into words."""

    CHANGE = 0
    EFFECT_OF = auto()
    LASTING_BEGINS = auto()
    LASTING_ENDS = auto()
    DROPPED = auto()
    WOUNDS = auto()
    WOUND_MARK = auto()
    DEATH = auto()
    FIGHT = auto()
    FIGHT_ENDS = auto()
    BREAK = auto()
    REPAIR = auto()
    UNCHANGED_PART = auto()
    TILE = auto()
    TILE_ALREADY = auto()
    TRACK_FULL = auto()
    RESHUFFLE = auto()
    CARD = auto()
    CARD_DISCARDED = auto()
    CARD_IDLE = auto()
    CHOICE = auto()
    RANDOM_TRACK = auto()
    EVENT = auto()
    FOLLOW_UP_SET = auto()
    FOLLOW_UP = auto()
    MORALE = auto()
    OUTPUT = auto()
    PRODUCTIVITY = auto()
    NO_PRODUCTIVITY = auto()
    EXTRA_OUTPUT = auto()
    STORED = auto()
    DRAWN = auto()
    FARM_SHUT_DOWN = auto()
    GROWTH = auto()
    WILT = auto()
    WILT_HALTED = auto()
    HARVEST = auto()
    STRESS = auto()
    GARAGE_PENALTY = auto()
    PENALTY = auto()
    PAWNS = auto()
    OWN_PAWNS = auto()
    JOB_TERMS = auto()
    JOB_PLACED = auto()
    FEE = auto()
    SET_ASIDE = auto()
    IDLE_PAWNS = auto()
    JOB = auto()
    JOB_CANCELLED = auto()
    DICE = auto()
    SUCCESS_DIE = auto()
    NO_ROLL = auto()
    FAILURE = auto()
    REFUND = auto()
    AVERTED = auto()
    CARGO = auto()
    PLANTED = auto()
    UNBLOCKED = auto()
    TILE_TURNED = auto()
    TILE_DISCARDED = auto()
    TILE_UNCOVERED = auto()
    TILE_UNPAID = auto()
    MALFUNCTION = auto()
    BAY_TOKEN = auto()
    UNLOADED = auto()
    OBJECTIVE_MET = auto()
    OBJECTIVE_LAPSED = auto()
    OBJECTIVE_MISSED = auto()
    LOSS = auto()
    OVER_THRESHOLD = auto()
    RAISED = auto()
    STRIKES = auto()
    SPARED = auto()
    SKILL = auto()
    REROLL = auto()
    HOSTED = auto()
    ROUTE = auto()
    JOB_SKILL = auto()
    BLOCKED = auto()
    TERRAIN = auto()
    TILE_LAID = auto()
    ROUGH_GROUND = auto()
