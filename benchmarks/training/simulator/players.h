/* The players. Each is asked before its draw, and again after a draw from the stock. */

enum { LEARNER, CAUTIOUS, STEADY, EAGER };
enum { LEAD, OWN, MOST_STEPS = 300 };

/* Python fills this with the arrays of a `Network`. */
struct {
    float first[FEATURES][FIRST], first_bias[FIRST];
    float second[FIRST][SECOND], second_bias[SECOND];
    float last[SECOND][3], last_bias[3];
} net __attribute__((aligned(64)));

/* One decision, as `generalist.Examples` reads it. Each pair is by LEAD and OWN. */
typedef struct { float row[FEATURES], banked[2], forgone[2], outcome[2], is_last; } Example;
typedef struct { int steps; Example examples[MOST_STEPS]; } Trail;
typedef struct { Lay lay; int taken, blind, discard; } Choice;

/* Adds weights times inputs to sums, passing over the many inputs that are nothing. */
#define ADD_LAYER(sums, width, inputs, count, weights) do { \
    int used[count], uses = 0; \
    for (int i = 0; i < count; i++) { used[uses] = i; uses += inputs[i] != 0; } \
    for (int part = 0; part < width; part += SECOND) { \
        float total[SECOND]; \
        memcpy(total, sums + part, sizeof total); \
        for (int i = 0; i < uses; i++) \
            _Pragma("GCC unroll 64") \
            for (int j = 0; j < SECOND; j++) \
                total[j] += inputs[used[i]] * weights[used[i]][part + j]; \
        for (int j = 0; j < SECOND; j++) sums[part + j] = fmaxf(total[j], 0); \
    } \
} while (0)

static void forecast(const float *row, float *out) {
    float first[FIRST], second[SECOND];
    memcpy(first, net.first_bias, sizeof first);
    memcpy(second, net.second_bias, sizeof second);
    ADD_LAYER(first, FIRST, row, FEATURES, net.first);
    ADD_LAYER(second, SECOND, first, FIRST, net.second);
    for (int output = LEAD; output <= OWN; output++) {
        float sum = net.last_bias[output];
        for (int i = 0; i < SECOND; i++) sum += second[i] * net.last[i][output];
        out[output] = POINT_SCALE * sum;
    }
}

static Cards discardable(const Round *round, const Lay *lay, int taken) {
    Cards kept = taken ? ONE(round->pile[round->pile_size - taken]) : round->drawn;
    return COUNT(lay->rest) > 1 ? lay->rest & ~kept : lay->rest;
}

/* ---- The learner: usually the best play, sometimes a close one, and now and then any ---- */

typedef struct {
    const Round *round;
    Survey survey;
    const Lay *grouped;
    float heat, highest, best[2], chosen[2];
    Choice choice;
    Example example;
    int ends_round;
} Decision;

/* The points that the end of the round would bring, beyond those on the table. */
static void settle(const Decision *decision, Ending ending, float *out) {
    const Round *round = decision->round;
    if (rules.melds_score) {
        out[OWN] = ending.blind ? -points(ending.lay->rest) : 0;
        out[LEAD] = out[OWN] + decision->survey.mean_hand;
    } else {
        int times = ending.blind ? 0 : round->laid[round->seat] ? 1 : 2;
        out[LEAD] = out[OWN] = times * decision->survey.mean_hand * (round->players - 1);
    }
}

static void weigh(Decision *decision, Ending ending) {
    const Round *round = decision->round;
    float row[FEATURES], banked[2] = {0}, value[2];
    if (rules.melds_score) {
        Cards all = 0;
        for (int at = 0; at < ending.lay->meld_count; at++) all |= ending.lay->table[at].cards;
        banked[OWN] = table_points(ending.lay, ending.lay->laid);
        float others = table_points(ending.lay, all ^ ending.lay->laid);
        banked[LEAD] = banked[OWN] - others / (round->players - 1);
    }
    int goes_out = !ending.blind && COUNT(ending.lay->rest) <= 1;
    int ends_round = goes_out || (ending.blind && !round->stock_size && rules.ends_with_stock);
    if (ends_round) {
        settle(decision, ending, value);
    } else {
        describe(round, &decision->survey, ending, &decision->grouped, row);
        forecast(row, value);
    }
    value[LEAD] += banked[LEAD];
    value[OWN] += banked[OWN];
    int is_forced = goes_out && !rules.melds_score;
    if (is_forced || value[LEAD] > decision->best[LEAD])
        memcpy(decision->best, value, sizeof value);
    float rank = value[LEAD];
    if (decision->heat) rank -= decision->heat * logf(-logf(drand48() * 0.999998 + 1e-6));
    if (!is_forced && rank <= decision->highest) return;
    decision->highest = rank;
    decision->choice = (Choice){*ending.lay, ending.taken, ending.blind, ending.discard};
    decision->ends_round = ends_round;
    memcpy(decision->chosen, value, sizeof value);
    memcpy(decision->example.row, row, sizeof row);
    memcpy(decision->example.banked, banked, sizeof banked);
}

/* Weighs the fullest lays and the least. Returns whether a way out has settled the decision. */
static int weigh_lays(Decision *decision, int taken) {
    Lay *lays[MOST_LAYS];
    int count = lays_after(decision->round, taken, lays), fullest = taken ? 2 : 6;
    decision->grouped = NULL;
    for (int at = 0; at < count; at++) {
        Cards rest = lays[at]->rest;
        if (COUNT(rest) > 1) continue;
        weigh(decision, (Ending){lays[at], taken, 0, rest ? LOWEST(rest) : NO_CARD});
        if (!rules.melds_score) return 1;
    }
    for (int at = 0; at < count; at++) {
        if (COUNT(lays[at]->rest) <= 1 || (at >= fullest && at < count - 1)) continue;
        EACH(card, discardable(decision->round, lays[at], taken))
            weigh(decision, (Ending){lays[at], taken, 0, card});
    }
    return 0;
}

static Choice learner(const Round *round, int drawing, float daring, Trail *trail) {
    Decision decision = {round, .highest = -1e9f, .best = {-1e9f}};
    float roll = drand48();
    decision.heat = roll < daring / 6 ? 30 : roll < daring ? 3 : 0;
    survey_table(round, &decision.survey);
    if (drawing) {
        Lay lay = unlaid(round, round->hand[round->seat]);
        weigh(&decision, (Ending){&lay, 0, 1, NO_CARD});
        int deepest = rules.deep_draw ? round->pile_size : 1;
        for (int taken = 1; taken <= deepest && !weigh_lays(&decision, taken); taken++) {}
    } else {
        weigh_lays(&decision, 0);
    }
    for (int output = LEAD; trail->steps && output <= OWN; output++)
        trail->examples[trail->steps - 1].forgone[output] +=
            decision.best[output] - decision.chosen[output];
    if (!decision.ends_round) trail->examples[trail->steps++] = decision.example;
    return decision.choice;
}

/* ---- Imitations of `steady`, of a more cautious player, and of the yardstick's `eager` ---- */

typedef struct { Cards live; float danger; int is_restless; } Mood;

static Mood mood_of(const Round *round) {
    Mood mood = {(ONE(52) - 1) & ~round->hand[round->seat], 0, round->idle >= 12};
    for (int seat = 0; seat < round->players; seat++) {
        mood.live &= ~round->laid[seat];
        if (seat != round->seat) mood.danger = MAX(mood.danger, 1.0f / COUNT(round->hand[seat]));
    }
    if (round->stock_size <= 2 && rules.ends_with_stock) mood.danger = 1;
    int pile_returns = rules.deep_draw || (round->stock_size <= 6 && !rules.ends_with_stock);
    if (!pile_returns) mood.live &= ~on_top(round, round->pile_size);
    return mood;
}

static const Lay *fullest(Lay **lays, int count) {
    const Lay *best = lays[0];
    for (int at = 1; at < count; at++) {
        int size = COUNT(lays[at]->rest);
        if (size < COUNT(best->rest) && (size <= 1 || !rules.melds_score)) best = lays[at];
    }
    return best;
}

/* How many cards to take from the pile, or none for a draw from the stock. */
static int habitual_draw(const Round *round, int kind, Mood mood) {
    Lay *lays[MOST_LAYS];
    Cards loose = fullest(lays, lays_after(round, 0, lays))->rest;
    float most = 0, burden = kind == STEADY ? 2 * mood.danger : 1 + mood.danger;
    int chosen = 0;
    for (int taken = 1; taken <= (rules.deep_draw ? round->pile_size : 1); taken++) {
        int count = lays_after(round, taken, lays);
        if (!count) continue;
        Cards rest = fullest(lays, count)->rest, cards = on_top(round, taken);
        if (COUNT(rest) <= 1 && !rules.melds_score) return taken;
        float gain = COUNT(loose) - COUNT(rest) + 0.5f;
        if (rules.melds_score) gain = points(cards) - burden * (points(rest) - points(loose));
        if (kind == EAGER) gain = taken;
        if (taken == 1) {
            Cards outs = completions(loose) & mood.live & ~cards;
            int more_outs = COUNT(completions(loose | cards) & mood.live & ~outs);
            int pairs = more_outs >= 2 - mood.is_restless && COUNT(loose) >= 3 && COUNT(outs) <= 2;
            int lays_it = cards & JOKERS || COUNT(rest) <= MAX(COUNT(loose), 1);
            gain = lays_it || (pairs && kind != EAGER) ? MAX(gain, 0.1f) : 0;
        }
        if (gain > most) {
            most = gain;
            chosen = taken;
        }
    }
    return chosen;
}

static float meld_chances(Cards kept, Cards live, Cards pile) {
    float sum = 0;
    for (int at = 0; at < rules.trio_count; at++) {
        Cards trio = rules.trios[at];
        if (trio & kept && !(trio & ~(live | kept)))
            sum += points(trio) * (COUNT(trio & kept) > 1 ? 0.35f : trio & pile ? 0.15f : 0.08f);
    }
    return sum;
}

/* What a player of that kind thinks of the hand that a discard leaves. */
static float habitual_worth(const Round *round, int kind, Mood mood, Ending ending,
                            int is_endgame) {
    static Groupings groupings;
    int next = (round->seat + 1) % round->players;
    Cards card = ONE(ending.discard), kept = ending.lay->rest ^ card, live = mood.live;
    Cards pile = on_top(round, round->pile_size) ^ on_top(round, ending.taken);
    Cards reach = (round->taken[next] & live) | (rules.deep_draw ? pile & ~JOKERS : 0);
    Cards wanted = completions(reach) | ending.lay->fitting;
    Cards near = reach << 1 | reach >> 1 | same_rank(reach);
    float risk = (wanted & card ? 0.4f : 0) + (near & card ? 0.2f : 0), worth = points(card);
    if (mood.is_restless) risk = 0.6f * drand48();
    if (card & JOKERS) return -1e6f;
    if (kind == EAGER) return worth - 20 * COUNT(partners(card) & kept);
    if (rules.melds_score && kind == STEADY)
        return meld_chances(kept, live & ~round->known[next], pile) -
               1.5f * mood.danger * points(kept) - 13 * risk * worth;
    if (rules.melds_score)
        return points(completions(kept) & live) + 0.65f * points(partners(kept) & live) -
               mood.danger * points(kept) - 6.5f * risk * worth;
    float cost = (kind == STEADY ? 0.06f : 0.15f) * points(kept) + risk;
    if (!is_endgame)
        return COUNT(completions(kept) & live) + 0.1f * COUNT(partners(kept) & live) - cost;
    group(ending.lay, &groupings);
    Outs outs = outs_of(ending.lay, &groupings, ending.discard);
    float share = COUNT(outs.loose) == 2 ? 0.5f : 1;
    return share * COUNT(outs.winning & live) + (COUNT(kept) >= 3 ? 0.7f : 0) - cost;
}

static Choice by_habit(const Round *round, int drawing, int kind) {
    Mood mood = mood_of(round);
    int taken = drawing ? habitual_draw(round, kind, mood) : 0;
    if (drawing && !taken) return (Choice){.blind = 1};
    mood.live &= ~on_top(round, taken);
    Lay *lays[MOST_LAYS];
    int count = lays_after(round, taken, lays);
    const Lay *full = fullest(lays, count);
    int left = COUNT(full->rest);
    if (left <= 1) return (Choice){*full, taken, 0, left ? LOWEST(full->rest) : NO_CARD};
    int is_endgame = left <= 3 && !rules.melds_score && kind != EAGER;
    Ending best = {0};
    float most = -1e9f;
    for (int at = 0; at < count; at++) {
        if (lays[at] != full && (!is_endgame || at > 12)) continue;
        EACH(card, discardable(round, lays[at], taken)) {
            Ending ending = {lays[at], taken, 0, card};
            float worth = habitual_worth(round, kind, mood, ending, is_endgame);
            if (worth > most) {
                most = worth;
                best = ending;
            }
        }
    }
    return (Choice){*best.lay, taken, 0, best.discard};
}
