"""The sizes of the fixed records, which are also the limits that the manual states."""

SOLS = 500
AMOUNT = 999  # of any quantity that has no bound of its own
TRACK = 200  # the most that reserve_max, fight_at and wounds_to_die may be
PORTIONS = 5
PAWNS_EACH = 6
MACHINES = 8
DIE_FACES = 100

COUNTERS = 32
PERSONAL_COUNTERS = 8
ADDED_FACILITIES = 8
FACILITIES = 13 + ADDED_FACILITIES
PARTS = 4 * FACILITIES
FLAGS = 96  # upgrades, and the names that `done`, `not_done` and `found` test
OWN_QUANTITIES = 91 + FLAGS  # slots for the added facilities' quantities, counters and flags
UPGRADES = 32
EDITS = 4  # upgrades that edit one action
ALTERNATIVES = 8  # in one `any_of`
ROLES = 16
SKILLS = 16
ROUTES = 8
OBJECTIVES = 32
LOSSES = 32
EVENTS = 500
MISSION_ACTIONS = 64
CHOICES = 8
DECKS = 32
CARDS = 2048  # in all decks, counting copies
LIMITED = 96  # actions and events with `times`

SPACES = 24
TRAIL = 12  # tiles: at five bits each, they fit one number
TILES = 127  # different tiles and places
SAMPLE_KINDS = 8  # plain samples are the first
SITES = 32  # different values of `at`

MISSIONS = 16  # in a campaign
TRIES = 10  # at each

ACTIONS = 512  # built-in ones, the mission's and responses
ENTRIES = 4096
ROWS = 16384  # single effects, costs and conditions

# In one game, at one time.
JOBS = 32
LASTING = 64
FOLLOW_UPS = 32
NESTING = 24  # the depth of the stack of effects
CHAIN = 2000  # cards set off in one sol
RECENT_CARDS = 8  # recent cards that are remembered, to name an endless chain
NOTES = 4096
