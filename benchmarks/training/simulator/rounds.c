/* Plays rounds of Rummy for training, some thirty times as fast as the engine and numpy can.
   simulation.py builds it, and defines FEATURES, FIRST, SECOND and POINT_SCALE. */

#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "rules.h"
#include "features.h"
#include "players.h"

/* Taken from every seat's lead when a round is stuck, so that nobody learns to stall. */
#define STUCK_COST 10
typedef enum { GOES_ON, WENT_OUT, STOCK_ENDED, STUCK } Outcome;

static void shuffle(Int *cards, int count) {
    for (int at = 1; at < count; at++) {
        int other = lrand48() % (at + 1);
        Int card = cards[at];
        cards[at] = cards[other];
        cards[other] = card;
    }
}

static void draw_from_stock(Round *round) {
    if (!round->stock_size) {
        while (round->pile_size)
            round->stock[round->stock_size++] = round->pile[--round->pile_size];
        if (rules.reshuffle) shuffle(round->stock, round->stock_size);
        round->stock_is_known = !rules.reshuffle;
    }
    Cards card = ONE(round->stock[--round->stock_size]);
    round->hand[round->seat] |= card;
    if (round->stock_is_known) round->known[round->seat] |= card;
    round->drawn = rules.throw_back ? 0 : card;
}

static Outcome finish_turn(Round *round, const Choice *choice) {
    int seat = round->seat;
    const Lay *lay = &choice->lay;
    Cards dug = on_top(round, choice->taken), jokers_won = lay->rest & ~round->hand[seat];
    for (int other = 0; other < round->players; other++)
        round->laid[other] &= ~(lay->rest | lay->laid);
    round->laid[seat] = lay->laid;
    round->taken[seat] |= dug;
    round->pile_size -= choice->taken;
    round->meld_count = lay->meld_count;
    memcpy(round->table, lay->table, lay->meld_count * sizeof(Meld));
    round->actions += lay->actions + 1;
    round->idle = lay->actions ? 0 : round->idle + 1;
    round->hand[seat] = choice->discard == NO_CARD ? 0 : lay->rest ^ ONE(choice->discard);
    if (!round->hand[seat]) return WENT_OUT;
    round->known[seat] = (round->known[seat] | dug | jokers_won) & round->hand[seat];
    memmove(round->thrown[seat] + 1, round->thrown[seat], 5 * sizeof(Int));
    round->thrown[seat][0] = round->pile[round->pile_size++] = choice->discard;
    round->thrown_count[seat]++;
    round->seat = (seat + 1) % round->players;
    return round->idle < BLOCKED_AFTER ? GOES_ON : STUCK;
}

static Outcome play_turn(Round *round, int kind, float daring, Trail *trail) {
    if (trail->steps >= MOST_STEPS - 2) return STUCK;
    Choice choice = kind == LEARNER ? learner(round, 1, daring, trail) : by_habit(round, 1, kind);
    round->actions++;
    if (choice.blind) {
        if (!round->stock_size && rules.ends_with_stock) return STOCK_ENDED;
        draw_from_stock(round);
        choice = kind == LEARNER ? learner(round, 0, daring, trail) : by_habit(round, 0, kind);
    }
    return finish_turn(round, &choice);
}

static void score(const Round *round, Outcome outcome, int is_rummy, float *scores) {
    Lay table = unlaid(round, 0);
    for (int seat = 0; seat < round->players; seat++) {
        float held = points(round->hand[seat]);
        if (rules.melds_score) scores[seat] = table_points(&table, round->laid[seat]) - held;
        else if (outcome == WENT_OUT) scores[round->seat] += is_rummy ? 2 * held : held;
    }
}

/* Seat 0 learns, and `company` fills the others. Returns how many examples were written to `out`,
   and seat 0's lead in `lead`. */
Int play_round(Int players, Int company, Int seed, double daring, Example *out, double *lead) {
    static Trail trails[6];
    Round round = {.players = players, .stock_size = 52 + rules.jokers, .actions = 1};
    srand48(seed);
    for (int card = 0; card < round.stock_size; card++) round.stock[card] = card;
    shuffle(round.stock, round.stock_size);
    for (int dealt = 0; dealt < players * rules.hand_size; dealt++)
        round.hand[dealt % players] |= ONE(round.stock[--round.stock_size]);
    round.pile[round.pile_size++] = round.stock[--round.stock_size];
    round.seat = lrand48() % players;
    for (int seat = 0; seat < players; seat++) trails[seat].steps = 0;

    Outcome outcome = GOES_ON;
    int is_rummy = 0;
    while (outcome == GOES_ON) {
        is_rummy = !round.laid[round.seat];
        outcome = play_turn(&round, round.seat ? company : LEARNER, daring, &trails[round.seat]);
    }

    float scores[6] = {0}, total = 0;
    score(&round, outcome, is_rummy, scores);
    for (int seat = 0; seat < players; seat++) total += scores[seat];
    int written = 0;
    for (int seat = players; seat--;) {
        *lead = scores[seat] - (total - scores[seat]) / (players - 1);
        for (int step = 0; step < trails[seat].steps; step++) {
            Example *example = &out[written++];
            *example = trails[seat].examples[step];
            example->outcome[LEAD] = outcome == STUCK ? *lead - STUCK_COST : *lead;
            example->outcome[OWN] = scores[seat];
            example->is_last = step == trails[seat].steps - 1;
        }
    }
    return written;
}

/* For the comparison with the product: the turn ends with nothing more laid, or with NO_CARD it
   begins with the stock. `melds` has the cards, the faces and what each joker stands for. */
void describe_plainly(const Int *fields, const Int (*melds)[4], Int discard, float *row) {
    Round round = {0};
    memcpy(&round, fields, offsetof(Round, drawn));
    for (int at = 0; at < round.meld_count; at++)
        round.table[at] = (Meld){melds[at][0], melds[at][1], {melds[at][2], melds[at][3]}};
    Survey survey;
    survey_table(&round, &survey);
    Lay lay = unlaid(&round, round.hand[round.seat]);
    const Lay *grouped = NULL;
    describe(&round, &survey, (Ending){&lay, 0, discard == NO_CARD, discard}, &grouped, row);
}
