/* Cards, melds, and the ways to lay a hand, under any house rules. */

typedef int64_t Int;
typedef int64_t Cards;
#define ONE(card) ((Cards)1 << (card))
#define COUNT __builtin_popcountll
#define LOWEST __builtin_ctzll
#define EACH(card, cards) \
    for (Cards left_ = (cards), card; left_ && (card = LOWEST(left_), 1); left_ &= left_ - 1)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define JOKERS (ONE(52) | ONE(53))
#define ACES (ONE(0) | ONE(13) | ONE(26) | ONE(39))
#define RANKS 0x1FFF
enum { ACES_LOW, ACES_HIGH, ACES_ROUND };
enum { NO_CARD = -1, BLOCKED_AFTER = 50, MOST_LAYS = 160 };

/* Python fills this, in the order of `simulation._rules_struct`. */
struct {
    Int long_runs, throw_back, reshuffle, jokers, joker_swap, deep_draw, meld_first, last_discard;
    Int aces, ends_with_stock, melds_score, in_fives, hand_size, low_ace;
    Int worth[54], trio_count, trios[104];
} rules;

/* `faces` are the real cards and those that jokers in a run stand for. */
typedef struct { Cards cards, faces; signed char stands_for[2]; } Meld;

/* Python mirrors the fields before `table`, in `simulation._round_struct`. */
typedef struct {
    Int players, seat, stock_size, pile_size, meld_count, idle, actions, stock_is_known;
    Int hand[6], laid[6], known[6], taken[6], thrown_count[6];
    Int thrown[6][6]; /* The latest first. */
    Int pile[54], stock[54]; /* The top card last. */
    Cards drawn; /* The card from the stock that may not be discarded. */
    Meld table[18];
} Round;

typedef struct {
    Cards rest, fitting;
    Cards laid; /* The seat's cards on the table. */
    int meld_count, actions;
    Meld table[18];
} Lay;

/* By the rule for aces, and then by the ranks held in one suit. */
static struct { short neighbours, partners, third_cards, fourth_cards; } in_suit[3][RANKS + 1];

static int run_from(int start, int size, int aces) {
    int last = aces == ACES_LOW ? 12 : aces == ACES_HIGH ? 13 : 24;
    int run = ((1 << size) - 1) << start;
    return start + size - 1 <= last ? (run | run >> 13) & RANKS : 0;
}

void prepare_tables(void) {
    for (int aces = 0; aces < 3; aces++)
        for (int held = 0; held <= RANKS; held++)
            for (int start = 0; start < 13; start++) {
                int three = run_from(start, 3, aces), four = run_from(start, 4, aces);
                if (three & held) in_suit[aces][held].partners |= three & ~held;
                if (COUNT(three & held) == 2) in_suit[aces][held].third_cards |= three & ~held;
                if (COUNT(four & held) == 3) in_suit[aces][held].fourth_cards |= four & ~held;
                int longer = COUNT(held) < 13 ? run_from(start, COUNT(held) + 1, aces) : 0;
                if (!(held & ~longer)) in_suit[aces][held].neighbours |= longer & ~held;
            }
}

#define SUIT(cards, suit) ((cards) >> 13 * (suit) & RANKS)
#define LOOK_UP(column, cards, suit) \
    ((Cards)in_suit[rules.aces][SUIT(cards, suit)].column << 13 * (suit))
#define IN_RUNS(column, cards) \
    (LOOK_UP(column, cards, 0) | LOOK_UP(column, cards, 1) | LOOK_UP(column, cards, 2) | \
     LOOK_UP(column, cards, 3))

static Cards pack(void) { return ONE(52 + rules.jokers) - 1; }

static float points(Cards cards) {
    Int sum = 0;
    EACH(card, cards) sum += rules.worth[card];
    return sum;
}

static Cards same_rank(Cards cards) {
    return (SUIT(cards, 0) | SUIT(cards, 1) | SUIT(cards, 2) | SUIT(cards, 3)) * ACES;
}

/* The other cards that could be in a meld of three with one of these. */
static Cards partners(Cards cards) {
    return (IN_RUNS(partners, cards) | same_rank(cards)) & ~cards;
}

/* The other cards that would make a meld of three with two of these. */
static Cards completions(Cards cards) {
    if (cards & JOKERS) return partners(cards);
    Cards c = SUIT(cards, 0), d = SUIT(cards, 1), h = SUIT(cards, 2), s = SUIT(cards, 3);
    Cards twice = (c & d) | (h & s) | ((c | d) & (h | s));
    return (IN_RUNS(third_cards, cards) | twice * ACES) & ~cards;
}

static Cards on_top(const Round *round, int count) {
    Cards cards = 0;
    for (int at = round->pile_size - count; at < round->pile_size; at++)
        cards |= ONE(round->pile[at]);
    return cards;
}

static int is_set(Meld meld) { return !(meld.faces & ~(ACES << LOWEST(meld.faces) % 13)); }

/* The real cards that would lengthen a meld. */
static Cards ends(Meld meld) {
    int has_room = COUNT(meld.cards) < 4;
    if (is_set(meld)) return has_room ? same_rank(meld.faces) ^ meld.faces : 0;
    if (!has_room && !rules.long_runs) return 0;
    return LOOK_UP(neighbours, meld.faces, LOWEST(meld.faces) / 13);
}

static Cards fits(Meld meld) {
    Cards real = ends(meld);
    return real ? real | (pack() & JOKERS & ~meld.cards) : 0;
}

/* The real cards that could take a joker's place. */
static Cards swaps(Meld meld) {
    Cards found = 0;
    if (rules.joker_swap)
        EACH(joker, meld.cards & JOKERS)
            found |= is_set(meld) ? same_rank(meld.faces) ^ meld.faces
                                  : ONE(meld.stands_for[joker - 52]);
    return found;
}

static Cards fits_any(const Meld *table, int count) {
    Cards found = 0;
    for (int at = 0; at < count; at++) found |= fits(table[at]) | swaps(table[at]);
    return found;
}

/* What these cards count where they lie: an ace at the foot of a run is low. */
static float table_points(const Lay *lay, Cards cards) {
    float sum = points(cards);
    for (int at = 0; at < lay->meld_count; at++) {
        Meld meld = lay->table[at];
        if (meld.cards & cards & ACES && meld.faces & ACES << 1 && !(meld.faces & ACES << 12))
            sum -= rules.worth[0] - rules.low_ace;
    }
    return sum;
}

static Lay unlaid(const Round *round, Cards hand) {
    Lay lay = {hand, fits_any(round->table, round->meld_count), round->laid[round->seat]};
    lay.meld_count = round->meld_count;
    memcpy(lay.table, round->table, round->meld_count * sizeof(Meld));
    return lay;
}

/* A depth-first search over melds of three, lay-offs and swaps. Longer melds grow from those. */
static struct {
    Lay lays[MOST_LAYS];
    Cards rests[MOST_LAYS];
    Meld melds[256];
    int count, most, meld_count;
} search;

static void lay_more(const Lay *lay, Cards movable);

static void try_action(const Lay *from, int place, Meld meld, Cards played, Cards won) {
    Cards rest = (from->rest ^ played) | won;
    if (search.count == search.most || (!rest && rules.last_discard)) return;
    for (int at = 0; at < search.count; at++)
        if (search.rests[at] == rest) return;
    search.rests[search.count] = rest;
    Lay *lay = &search.lays[search.count++];
    memcpy(lay, from, offsetof(Lay, table) + from->meld_count * sizeof(Meld));
    lay->rest = rest;
    lay->laid = (lay->laid | played) & ~won;
    lay->actions++;
    lay->meld_count = MAX(lay->meld_count, place + 1);
    lay->table[place] = meld;
    lay->fitting = fits_any(lay->table, lay->meld_count);
    lay_more(lay, rest);
}

static void try_swap(const Lay *lay, int place, int card) {
    Meld meld = lay->table[place];
    int joker = LOWEST(meld.cards & JOKERS);
    if (!is_set(meld) && meld.stands_for[joker - 52] != card) joker++;
    meld.cards ^= ONE(card) | ONE(joker);
    meld.faces |= ONE(card);
    try_action(lay, place, meld, ONE(card), ONE(joker));
}

static void try_lay_off(const Lay *lay, int place, int card) {
    Meld meld = lay->table[place];
    if (card < 52) {
        meld.faces |= ONE(card);
    } else if (!is_set(meld)) {
        meld.stands_for[card - 52] = LOWEST(ends(meld));
        meld.faces |= ONE(meld.stands_for[card - 52]);
    }
    meld.cards |= ONE(card);
    try_action(lay, place, meld, ONE(card), 0);
}

/* Tries each action that lays one of `movable`. Jokers come last, since they fit anywhere. */
static void lay_more(const Lay *lay, Cards movable) {
    Cards addable = lay->laid || !rules.meld_first ? movable & lay->fitting : 0;
    for (int at = 0; at < search.meld_count; at++) {
        Meld meld = search.melds[at];
        if (!(meld.cards & ~lay->rest) && meld.cards & movable)
            try_action(lay, lay->meld_count, meld, meld.cards, 0);
    }
    for (int place = 0; addable && place < lay->meld_count; place++) {
        EACH(card, swaps(lay->table[place]) & addable) try_swap(lay, place, card);
        EACH(card, ends(lay->table[place]) & addable) try_lay_off(lay, place, card);
    }
    if (!(lay->rest & JOKERS)) return;
    int joker = movable & JOKERS ? LOWEST(movable & JOKERS) : LOWEST(lay->rest & JOKERS);
    for (int at = 0; at < rules.trio_count; at++) {
        Cards pair = rules.trios[at] & lay->rest;
        if (COUNT(pair) != 2 || !((pair | ONE(joker)) & movable)) continue;
        Meld meld = {pair | ONE(joker), pair};
        if (!is_set(meld)) {
            meld.faces = rules.trios[at];
            meld.stands_for[joker - 52] = LOWEST(meld.faces ^ pair);
        }
        try_action(lay, lay->meld_count, meld, meld.cards, 0);
    }
    for (int place = 0; addable & ONE(joker) && place < lay->meld_count; place++)
        if (ends(lay->table[place])) try_lay_off(lay, place, joker);
}

/* One lay for each hand that can be left after taking so many cards, the fewest points first.
   There are none if the deepest card of a dig cannot be laid. They last until the next call. */
static int lays_after(const Round *round, int taken, Lay **sorted) {
    Lay start = unlaid(round, round->hand[round->seat] | on_top(round, taken));
    search.count = search.meld_count = 0;
    search.most = taken > 1 ? MOST_LAYS / 5 : MOST_LAYS;
    for (int at = 0; at < rules.trio_count; at++)
        if (!(rules.trios[at] & ~start.rest))
            search.melds[search.meld_count++] = (Meld){rules.trios[at], rules.trios[at]};
    if (taken > 1) {
        lay_more(&start, ONE(round->pile[round->pile_size - taken]));
    } else {
        search.rests[0] = start.rest;
        search.lays[search.count++] = start;
        lay_more(&start, start.rest);
    }
    float left[MOST_LAYS];
    for (int next = 0; next < search.count; next++) {
        float sum = points(search.rests[next]);
        int at = next;
        for (; at && left[at - 1] > sum; at--) {
            left[at] = left[at - 1];
            sorted[at] = sorted[at - 1];
        }
        left[at] = sum;
        sorted[at] = &search.lays[next];
    }
    return search.count;
}
