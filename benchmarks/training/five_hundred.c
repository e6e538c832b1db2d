/* Plays rounds of 500 Rum for training, some ten times as fast as the engine and numpy can.
   It knows nothing of melds: five_hundred.py hands it the engine's tables, and checks `describe` against the product. */

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef int64_t Int;
typedef int64_t Cards;
#define ONE(card) ((Cards)1 << (card))
#define COUNT __builtin_popcountll
#define EACH(card, cards) for (Cards left_ = (cards), card; left_ && (card = __builtin_ctzll(left_), 1); left_ &= left_ - 1)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
enum { LEARNER, CAUTIOUS, STEADY, EAGER };
enum { MOST_LAYS = 400, MOST_ENDINGS = 4000, MOST_STEPS = 300, BLOCKED_AFTER = 50, NO_CARD = -1 };

struct { Int count, trios, cards[512], fits[512], low_ace[512], grown[512][52], trio[128], worth[52]; } melds;
struct {
    float first[FEATURES][FIRST], first_bias[FIRST], second[FIRST][SECOND], second_bias[SECOND], last[SECOND][3], last_bias[3];
} net;

typedef struct {
    Int players, seat, stock_size, pile_size, meld_count, idle, actions;
    Int hand[6], laid[6], known[6], taken[6], thrown_count[6], thrown[6][6], pile[52], table[18], stock[52];
} Round;
typedef struct { Cards rest, fitting; short table[18], meld_count, actions; } Lay;
typedef struct { Lay lay; int taken, blind, discard; float banked[2], forecast[2]; } Ending;
typedef struct { float row[FEATURES], banked[2], forgone[2], outcome[2], is_last; } Example;

static float points(Cards cards) { Int sum = 0; EACH(card, cards) sum += melds.worth[card]; return sum; }
static Cards on_top(const Round *r, int count) {
    Cards cards = 0;
    for (int at = r->pile_size - count; at < r->pile_size; at++) cards |= ONE(r->pile[at]);
    return cards;
}
/* The other cards of the melds of three that hold at least `needed` of these. */
static Cards company(Cards cards, int needed) {
    Cards found = 0;
    for (int t = 0; t < melds.trios; t++) found |= COUNT(melds.trio[t] & cards) >= needed ? melds.trio[t] : 0;
    return found & ~cards;
}

/* ---- The ways to lay a hand ---- */

static Lay unlaid(const Round *r, Cards hand) {
    Lay lay = {hand, 0, {0}, r->meld_count, 0};
    for (int at = 0; at < r->meld_count; at++) lay.fitting |= melds.fits[lay.table[at] = r->table[at]];
    return lay;
}
static Lay melded(Lay lay, int meld) { lay.rest ^= melds.cards[meld], lay.table[lay.meld_count++] = meld, lay.actions++; return lay; }
static Lay laid_off(Lay lay, int at, int card) { lay.rest ^= ONE(card), lay.table[at] = melds.grown[lay.table[at]][card], lay.actions++; return lay; }
static int by_points(const void *a, const void *b) { return (int)(points(((Lay *)a)->rest) - points(((Lay *)b)->rest)); }
static int add(Lay *lays, int count, Lay lay) {
    for (int at = 0; at < count; at++) if (lays[at].rest == lay.rest) return count;
    if (count < MOST_LAYS) lays[count++] = lay;
    return count;
}
/* One for each hand that can be left, the fullest first. None if the deepest card of a dig cannot be laid. */
static int lays_after(const Round *r, int taken, Lay *lays) {
    Lay start = unlaid(r, r->hand[r->seat] | on_top(r, taken));
    Cards owed = taken > 1 ? ONE(r->pile[r->pile_size - taken]) : 0;
    int count = 0, within[512], held = 0;
    if (!owed) lays[count++] = start;
    for (int meld = 0; meld < melds.count; meld++) if (!(melds.cards[meld] & ~start.rest)) within[held++] = meld;
    for (int at = held; at--;) if (melds.cards[within[at]] & owed) count = add(lays, count, melded(start, within[at]));
    for (int at = 0; at < start.meld_count; at++) EACH(card, melds.fits[start.table[at]] & owed) count = add(lays, count, laid_off(start, at, card));
    for (int from = 0; from < count; from++) {
        Lay lay = lays[from];
        lays[from].fitting = 0;
        for (int at = held; at--;) if (!(melds.cards[within[at]] & ~lay.rest)) count = add(lays, count, melded(lay, within[at]));
        for (int at = 0; at < lay.meld_count; at++) {
            lays[from].fitting |= melds.fits[lay.table[at]];
            EACH(card, melds.fits[lay.table[at]] & lay.rest) count = add(lays, count, laid_off(lay, at, card));
        }
    }
    qsort(lays, count, sizeof(Lay), by_points);
    return count;
}
static float table_points(const Lay *lay, Cards cards) {
    float sum = points(cards);
    for (int at = 0; at < lay->meld_count; at++) sum -= melds.low_ace[lay->table[at]] & cards ? melds.worth[0] - 1 : 0;
    return sum;
}

/* ---- The features of bots/house/features.py ---- */

typedef struct { Cards known, unseen; float likely[128], worth[128], table[28], mean_hand; } Sight;

static void survey(const Round *r, Sight *s) {
    int players = r->players, next = (r->seat + 1) % players, fewest = 99, n = 0;
    Cards placed = r->hand[r->seat] | on_top(r, r->pile_size), latest = 0;
    for (int seat = 0; seat < players; seat++) placed |= r->laid[seat] | r->known[seat];
    s->known = r->known[next], s->unseen = (ONE(52) - 1) & ~placed;
    float usual = points(s->unseen) / MAX(COUNT(s->unseen), 1), hands = 0, have_laid = 0, next_hand = 0, thrown = 0;
    for (int later = players - 1; later; later--) {
        int seat = (r->seat + later) % players;
        hands += next_hand = points(r->known[seat]) + usual * COUNT(r->hand[seat] & ~r->known[seat]);
        have_laid += r->laid[seat] != 0, fewest = MIN(fewest, COUNT(r->hand[seat]));
    }
    int throws = MIN(r->thrown_count[next], 6), size = COUNT(r->hand[next]), hidden = size - COUNT(s->known);
    for (int at = 0; at < throws; at++) thrown += melds.worth[r->thrown[next][at]], latest |= at < 3 ? ONE(r->thrown[next][at]) : 0;
    Cards unwanted = company(latest, 1) & s->unseen;
    float share = hidden / MAX(COUNT(s->unseen) - 0.5f * COUNT(unwanted), 1.0f);
    for (int t = 0; t < melds.trios; t++) {
        s->likely[t] = 1, s->worth[t] = points(melds.trio[t]);
        EACH(card, melds.trio[t] & s->unseen) s->likely[t] *= MAX(1e-4f, MIN(share * (unwanted >> card & 1 ? 0.5f : 1), 1.0f));
    }
    s->mean_hand = hands / (players - 1);
    float table[] = {
        players == 2, players == 3, players, 1, 1, 1, 0, 0, 1, 0, 0, 1, 0, 0,
        sqrtf(size), size == 1, size == 2, size == 3, sqrtf(fewest), fewest <= 2, next_hand, s->mean_hand, hidden,
        have_laid / (players - 1), r->meld_count, throws ? (melds.worth[r->thrown[next][0]] + 7) / 2.0f : 7,
        (thrown + 7) / (throws + 1), MIN((float)r->actions / players, 40.0f)};
    for (; n < 28; n++) s->table[n] = table[n];
}

static void describe(const Round *r, const Sight *s, const Ending *e, float *row) {
    static const int first_kind[4][4] = {{0, 4, 7, 9}, {10, 13, 15}, {16, 18}, {19}};
    Cards top = e->discard < 0 ? 0 : ONE(e->discard), hand = e->lay.rest & ~top, fitting = e->lay.fitting, pile = top;
    Cards ready = 0, diggable = 0, paired = 0, half_dug = 0, their_meld = 0, their_dig = 0;
    float depth[52] = {0}, haul[52], soon[52] = {0}, fed[52] = {0}, theirs[52] = {0}, lone[52] = {0}, hauled = points(top);
    int below = r->pile_size - e->taken, stock = r->stock_size - e->blind;
    if (top) depth[e->discard] = 1, haul[e->discard] = hauled;
    for (int at = below; at--;) {
        int card = r->pile[at];
        pile |= ONE(card), depth[card] = below - at + !e->blind, haul[card] = hauled += melds.worth[card];
    }
    memset(row, 0, FEATURES * sizeof(float));
    for (int t = 0; t < melds.trios; t++) {
        Cards trio = melds.trio[t];
        if (trio & ~(hand | pile | s->known | s->unseen)) continue;
        int h = COUNT(trio & hand), p = COUNT(trio & pile), k = COUNT(trio & s->known), kind = first_kind[h][p] + k;
        float chance = h ? 1 : s->likely[t], with_top = (trio & top) != 0;
        row[kind] += chance, row[20 + kind] += chance * s->worth[t], row[40 + kind] += chance * with_top;
        EACH(card, trio & pile) {
            row[60 + kind] += chance * depth[card], soon[card] += !k && h + p == 2;
            if (!h) theirs[card] += chance, fed[card] += chance * with_top;
        }
        ready |= h == 3 ? trio : 0, diggable |= h < 3 && h + p == 3 ? trio : 0;
        paired |= h == 2 && !p && !k ? trio : 0, half_dug |= h == 1 && p == 1 && !k ? trio : 0;
        their_meld |= k == 3 ? trio : 0, their_dig |= p + k == 3 ? trio : 0;
        if (h == 1 && !p && !k) lone[__builtin_ctzll(trio & hand)]++;
    }
    Cards loose = hand & ~ready & ~fitting, planes[] = {
        hand, hand & ready, hand & fitting, loose & diggable, loose & paired, loose & half_dug, 0,
        loose & ~(diggable | paired | half_dug), loose, top, top & fitting, pile,
        s->unseen & paired, s->unseen & half_dug, s->unseen & fitting, s->known & (their_meld | fitting)};
    for (int at = 0; at < 16; at++) row[80 + at] = COUNT(planes[at]), row[96 + at] = points(planes[at]);
    EACH(card, loose) row[86] += MIN(lone[card] / 4, 1.0f), row[102] += MIN(lone[card] / 4, 1.0f) * melds.worth[card];
    EACH(card, pile) {
        float digs[] = {(diggable | fitting) >> card & 1, soon[card] / 4, (their_dig | fitting) >> card & 1, fed[card], theirs[card]};
        for (int at = 0; at < 5; at++) {
            float dig = MIN(digs[at], 1.0f);
            row[112 + at] = MAX(row[112 + at], dig * haul[card]), row[117 + at] += dig * haul[card];
            row[122 + at] = MAX(row[122 + at], dig * depth[card]);
        }
    }
    int size = COUNT(hand), spare = COUNT(loose), idle = e->lay.actions ? 0 : r->idle + 1;
    float rest[] = {
        size == 1, size == 2, size == 3, spare == 0, spare == 1, spare == 2, spare == 3, 0, row[96], row[104], row[107], 0,
        below, e->blind, stock, MAX(0, 8 - stock), stock == 0, stock == 1, r->laid[r->seat] || e->lay.actions,
        MIN(idle, 12), MAX(0, 10 + idle - BLOCKED_AFTER)};
    for (int at = 0; at < 127; at++) row[at] = sqrtf(row[at]);
    memcpy(row + 127, rest, sizeof rest), memcpy(row + 148, s->table, sizeof s->table);
}

/* For the check: the turn ends with nothing more laid, or with NO_CARD it begins with the stock. */
void describe_plainly(const Round *r, Int discard, float *row) {
    Sight sight;
    survey(r, &sight);
    describe(r, &sight, &(Ending){unlaid(r, r->hand[r->seat]), 0, discard < 0, discard}, row);
}

/* ---- The players. Each is asked before its draw, and again after a draw from the stock. ---- */

static void forecast(const float *row, float *out) {
    float first[FIRST], second[SECOND];
    memcpy(first, net.first_bias, sizeof first), memcpy(second, net.second_bias, sizeof second);
    for (int i = 0; i < FEATURES; i++) for (int j = 0; j < FIRST; j++) first[j] += row[i] * net.first[i][j];
    for (int i = 0; i < FIRST; i++) for (int j = 0; j < SECOND; j++) second[j] += fmaxf(first[i], 0) * net.second[i][j];
    for (int j = 0; j < 2; j++) {
        out[j] = net.last_bias[j];
        for (int i = 0; i < SECOND; i++) out[j] += fmaxf(second[i], 0) * net.last[i][j];
        out[j] *= POINT_SCALE;
    }
}
static int ends_round(const Round *r, const Ending *e) { return e->blind ? !r->stock_size : COUNT(e->lay.rest) <= 1; }
static Cards discardable(const Round *r, const Lay *lay, int taken) {
    return taken == 1 && COUNT(lay->rest) > 1 ? lay->rest & ~on_top(r, 1) : lay->rest;
}

static Ending learner(const Round *r, int drawing, float daring, Example *trail, int *steps) {
    static Ending ways[MOST_ENDINGS];
    static Lay lays[MOST_LAYS];
    int count = 0, best = 0, chosen = 0;
    if (drawing) ways[count++] = (Ending){unlaid(r, r->hand[r->seat]), 0, 1, NO_CARD};
    for (int taken = drawing; taken <= (drawing ? r->pile_size : 0); taken++) {
        int found = lays_after(r, taken, lays), fullest = drawing ? 2 : 6;
        for (int at = 0; at < found && count < MOST_ENDINGS - 52; at++) {
            if (at >= fullest && at < found - 1 && COUNT(lays[at].rest) > 1) continue;
            if (!lays[at].rest) ways[count++] = (Ending){lays[at], taken, 0, NO_CARD};
            EACH(card, discardable(r, &lays[at], taken)) ways[count++] = (Ending){lays[at], taken, 0, card};
        }
    }
    Sight sight;
    survey(r, &sight);
    float row[FEATURES], roll = drand48(), heat = roll < daring / 6 ? 30 : roll < daring ? 3 : 0, highest = -1e9f;
    for (int at = 0; at < count; at++) {
        Ending *way = &ways[at];
        Cards hand = r->hand[r->seat] | on_top(r, way->taken), others = 0;
        for (int seat = 0; seat < r->players; seat++) others |= seat == r->seat ? 0 : r->laid[seat];
        way->banked[1] = table_points(&way->lay, r->laid[r->seat] | (hand ^ way->lay.rest));
        way->banked[0] = way->banked[1] - table_points(&way->lay, others) / (r->players - 1);
        if (ends_round(r, way)) way->forecast[1] = way->blind ? -points(hand) : 0, way->forecast[0] = way->forecast[1] + sight.mean_hand;
        else describe(r, &sight, way, row), forecast(row, way->forecast);
        way->forecast[0] += way->banked[0], way->forecast[1] += way->banked[1];
        float value = way->forecast[0] - (heat ? heat * logf(-logf(drand48() * 0.999998 + 1e-6)) : 0);
        if (way->forecast[0] > ways[best].forecast[0]) best = at;
        if (value > highest) highest = value, chosen = at;
    }
    for (int j = 0; j < 2 && *steps; j++) trail[*steps - 1].forgone[j] += ways[best].forecast[j] - ways[chosen].forecast[j];
    if (!ends_round(r, &ways[chosen])) {
        Example *example = &trail[(*steps)++];
        *example = (Example){.banked = {ways[chosen].banked[0], ways[chosen].banked[1]}};
        describe(r, &sight, &ways[chosen], example->row);
    }
    return ways[chosen];
}

static float chances(Cards kept, Cards live, Cards pile) {
    float sum = 0;
    for (int t = 0; t < melds.trios; t++) {
        Cards trio = melds.trio[t];
        if (trio & kept && !(trio & ~(live | kept))) sum += points(trio) * (COUNT(trio & kept) > 1 ? 0.35f : trio & pile ? 0.15f : 0.08f);
    }
    return sum;
}

/* Imitations of `steady`, of a more cautious digger, and of the yardstick's `eager`. All lay all that they can. */
static Ending by_habit(const Round *r, int drawing, int kind) {
    static Lay lays[MOST_LAYS];
    Cards hand = r->hand[r->seat], live = (ONE(52) - 1) & ~hand;
    int nearest = 99, taken = 0, restless = r->idle >= 12;
    for (int seat = 0; seat < r->players; seat++) live &= ~r->laid[seat], nearest = seat == r->seat ? nearest : MIN(nearest, COUNT(r->hand[seat]));
    float danger = r->stock_size <= 2 ? 1 : 1.0f / nearest, most = 0;
    lays_after(r, 0, lays);
    Lay lay = lays[0];
    Cards loose = lay.rest;
    for (int count = 1; drawing && count <= r->pile_size; count++) {
        if (!lays_after(r, count, lays)) continue;
        float gain = kind == EAGER ? count : points(on_top(r, count)) - (kind == STEADY ? 2 * danger : 1 + danger) * (points(lays[0].rest) - points(loose));
        if (count == 1) {
            Cards top = on_top(r, 1), outs = company(loose, 2) & live & ~top;
            int pairs = COUNT(company(loose | top, 2) & live & ~outs) >= 2 - restless && COUNT(loose) >= 3 && COUNT(outs) <= 2;
            gain = COUNT(lays[0].rest) <= MAX(COUNT(loose), 1) || (pairs && kind != EAGER) ? MAX(gain, 0.1f) : 0;
        }
        if (gain > most) most = gain, taken = count, lay = lays[0];
    }
    if (drawing && !taken) return (Ending){.blind = 1};
    live &= ~on_top(r, taken);
    Cards pile = on_top(r, r->pile_size) ^ on_top(r, taken), reach = (r->taken[(r->seat + 1) % r->players] & live) | pile;
    Cards wanted = company(reach, 2) | lay.fitting, near = reach << 1 | reach >> 1;
    for (int suits = 13; suits < 52; suits += 13) near |= reach << suits | reach >> suits;
    Ending best = {lay, taken, 0, NO_CARD};
    most = -1e9f;
    EACH(card, discardable(r, &lay, taken)) {
        Cards kept = lay.rest ^ ONE(card);
        float worth = melds.worth[card], risk = restless ? 0.6f * drand48() : 0.2f * (2 * (wanted >> card & 1) + (near >> card & 1));
        if (kind == STEADY) worth = chances(kept, live & ~r->known[(r->seat + 1) % r->players], pile) - 1.5f * danger * points(kept) - 13 * risk * worth;
        else if (kind == CAUTIOUS) worth = points(company(kept, 2) & live) + 0.65f * points(company(kept, 1) & live) - danger * points(kept) - 6.5f * risk * worth;
        else for (int t = 0; t < melds.trios; t++) worth -= melds.trio[t] >> card & 1 ? 20 * COUNT(melds.trio[t] & kept) : 0;
        if (worth > most) most = worth, best.discard = card;
    }
    return best;
}

/* ---- A round ---- */

/* Returns whether the round goes on. */
static int play_turn(Round *r, int kind, float daring, Example *trail, int *steps) {
    int seat = r->seat;
    Ending way;
    for (int drawing = 1;; drawing = 0) {
        way = kind == LEARNER ? learner(r, drawing, daring, trail, steps) : by_habit(r, drawing, kind);
        r->actions += drawing;
        if (!way.blind) break;
        if (!r->stock_size) return 0;
        r->hand[seat] |= ONE(r->stock[--r->stock_size]);
    }
    Cards dug = on_top(r, way.taken);
    r->laid[seat] |= (r->hand[seat] | dug) ^ way.lay.rest, r->taken[seat] |= dug, r->pile_size -= way.taken;
    r->meld_count = way.lay.meld_count, r->actions += way.lay.actions + 1, r->idle = way.lay.actions ? 0 : r->idle + 1;
    for (int at = 0; at < r->meld_count; at++) r->table[at] = way.lay.table[at];
    r->hand[seat] = way.discard < 0 ? 0 : way.lay.rest ^ ONE(way.discard);
    if (!r->hand[seat]) return 0;
    r->known[seat] = (r->known[seat] | dug) & r->hand[seat];
    memmove(r->thrown[seat] + 1, r->thrown[seat], 5 * sizeof(Int));
    r->pile[r->pile_size++] = r->thrown[seat][0] = way.discard, r->thrown_count[seat]++;
    r->seat = (seat + 1) % r->players;
    return r->idle < BLOCKED_AFTER && *steps < MOST_STEPS - 2;
}

/* Seat 0 learns. Returns how many examples were written, and its lead in `lead`. */
Int play_round(Int players, Int hand_size, Int company, Int seed, double daring, Example *out, double *lead) {
    static Example trails[6][MOST_STEPS];
    Round r = {.players = players, .stock_size = 52, .actions = 1};
    int steps[6] = {0}, written = 0;
    srand48(seed);
    for (int card = 0, at; card < 52; card++) at = lrand48() % (card + 1), r.stock[card] = r.stock[at], r.stock[at] = card;
    for (int dealt = 0; dealt < players * hand_size; dealt++) r.hand[dealt % players] |= ONE(r.stock[--r.stock_size]);
    r.pile[r.pile_size++] = r.stock[--r.stock_size], r.seat = lrand48() % players;
    while (play_turn(&r, r.seat ? company : LEARNER, daring, trails[r.seat], &steps[r.seat])) {}
    Lay table = unlaid(&r, 0);
    float scores[6], total = 0;
    for (int seat = 0; seat < players; seat++) total += scores[seat] = table_points(&table, r.laid[seat]) - points(r.hand[seat]);
    for (int seat = players; seat--;) {
        *lead = scores[seat] - (total - scores[seat]) / (players - 1);
        for (int step = 0; step < steps[seat]; step++, written++) {
            out[written] = trails[seat][step];
            out[written].outcome[0] = *lead, out[written].outcome[1] = scores[seat], out[written].is_last = step == steps[seat] - 1;
        }
    }
    return written;
}
