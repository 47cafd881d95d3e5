"""The words that give a loosely told line its direction, and those that forbid taking it at its gist."""

from collections import defaultdict

from gm_tool.quick.english import ALTERING, SETTINGS, inflections, word_set

# A verb may be of several kinds. "shell_out" is a verb with its particle.
_VERBS = {
    # Its subject has more.
    "get": """gain regain recover get receive earn find discover collect gather forage scavenge salvage
        harvest obtain acquire pocket loot unearth uncover retrieve reclaim recoup win score bag nab snag
        claim accrue build generate restore replenish recharge heal refill inherit craft brew scrounge
        pick_up dig_up dig_out turn_up come_across stumble_on stumble_upon stumble_across scoop_up fish_out
        rack_up rustle_up top_up draw_up hunt_up claw_back steal swipe pilfer pinch nick
        fill fill_up come_back bring_back haul_in dredge_up pry prise trade_for""",
    # It changes hands, if the line says whose it was.
    "take": """take grab borrow snatch lift accept confiscate yank bum cadge get receive steal swipe pilfer
        pinch nick nab snag pocket claim win inherit collect""",
    "make": "make restock fashion whittle carve forge cook fletch",
    # Its subject has less.
    "lose": """lose spend expend drop spill waste forfeit sacrifice discard ditch dump abandon misplace fumble
        break snap shatter smash ruin destroy blow squander exert shed scrap jettison surrender give_up
        give_away throw_away throw_out toss_away toss_out toss_aside chuck_away pour_out pour_away tip_out
        leave_behind cash_in mark_off tick_off cross_off hand_in trade_in tear_up rip_up lob hurl throw fling
        offer_up wear_out""",
    "give": """give hand pass toss lend loan send transfer donate gift slip throw chuck lob slide return pour
        share spare leave bring deliver entrust award grant reward refund present decant tip fling flip press
        move shove split_off dole_out fork_over relinquish bequeath give_up sneak""",
    # The thing itself goes up or down, whoever causes it.
    "raise": """raise increase boost bump add restore replenish rise climb grow jump spike surge mount
        escalate improve build recover recharge refill extend top_up""",
    "lower": """lower reduce decrease cut drain sap cost dock deduct subtract remove strip knock shave leech
        siphon deplete drop fall dip sink ease shrink dwindle spoil rot leak evaporate spill ruin destroy
        break snap shatter splinter smash crack burn steal devour eat gnaw soak swallow claim lose kill die
        perish drown bolt flee gutter sputter fizzle crumble rob scratch erase confiscate spend wreck go_out
        go_bad go_off go_missing go_overboard run_off run_away wash_away sweep_away blow_away blow_out
        carry_off cross_off cross_out mark_off tick_off strike_off take_off take_away use_up
        get_into gone make_off""",
    "set": "set reset put change make adjust correct update bring become sit stand leave start end",
    "consume": """drink eat sip gulp swig swill slurp guzzle chug quaff down drain munch chew nibble gnaw
        snack devour wolf scoff scarf gobble feast dine swallow dig_into tuck_into polish_off knock_back
        chow_down break_out crack_open dip_into roll test light""",
    "use": "use use_up burn burn_up consume go_through get_through run_through work_through",
    "wield": """cast unleash fire hurl throw shoot launch loose sling fling lob send blast channel invoke
        activate trigger pop perform conjure summon release weave work drop lay place put call deliver land
        slam whip_out bust_out break_out pull_off pull let_loose let_fly let_rip rip crack do go_for
        speak utter chant mutter whisper employ execute apply bestow grant give take hit strike spam
        throw_out""",
    "buy": """buy purchase order commission procure pay_for shell_out fork_out fork_over splash_out
        splurge spring_for invest_in stock_up treat_herself treat_himself treat_themselves haggle_for
        barter_for bargain_for pony_up cough_up snap_up""",
    "rest": """take have get do enjoy finish complete grab catch settle stop pause halt break camp make
        hunker hole_up bed_down sit lie turn_in rest sleep squeeze_in manage begin start call""",
}


def _by_form() -> dict[tuple[str, str], frozenset[str]]:
    kinds = defaultdict(set)
    for kind, verbs in _VERBS.items():
        for verb, _, particle in (each.partition("_") for each in verbs.split()):
            for form in (verb, *inflections(verb)):
                kinds[form, particle].add(kind)
    return {key: frozenset(each) for key, each in kinds.items()}


def _forms(verbs: str) -> frozenset[str]:
    return frozenset(form for verb in verbs.split() for form in (verb, *inflections(verb)))


KINDS = _by_form()
VERBS = frozenset(form for form, _ in KINDS)
# Elsewhere in the line, one of these is a second act and no mere colour.
ACTS = _forms(
    """buy purchase sell give hand lend find gain regain receive lose spend rest sleep drink eat loot cast
    use follow join stash travel arrive refill share compel"""
)

PREPOSITIONS = SETTINGS | word_set("to from off for by with using via of onto upon toward towards past")
PARTICLES = word_set("up down out away back aside overboard left remaining apart open here there each apiece")
MONEY = word_set("coin coins gold silver money cash savings earnings wages")
DICE = word_set("dice die d point points")
PORTIONS = word_set(
    """portion portions serving servings dose doses sip sips swig swigs gulp gulps drink drinks mouthful
    mouthfuls bite bites meal helping helpings pull draught"""
)
# They leave a thing what it is, as "holy" does not leave water.
PLAIN = word_set(
    """second more extra additional new fresh spare last remaining own whole single good big long quick deep
    brand"""
)

_HARMLESS = word_set("and then with using from out back more some party group point also bed while each")
HEDGES = (
    (ALTERING - _HARMLESS)
    | word_set(
        """can ought whether either yet ago once earlier previously already tonight usually always often
        rarely hardly barely scarcely possibly probably potentially presumably supposedly allegedly apparently
        hypothetically hopefully nearly likely ideally normally shortly than that who what which why how where
        someone somebody anyone anybody whoever other another's most many any nope nah nvm jk joke rather
        about unable ready till provided though although however whenever mistake mistakenly session round
        rounds hour hours minute minutes night's hourly weekly monthly nightly total rest fake
        imaginary illusion illusory dream vision damage suit ceiling capacity
        attention"""
    )
    | _forms(
        """try attempt fail refuse decline forget ignore skip avoid resist dodge block counter negate cancel
        undo retcon rewind disregard imagine pretend consider ponder debate think wonder wish want need
        intend prepare hesitate say claim ask tell suggest reckon guess believe bluff joke stop interrupt
        prevent save keep learn copy cap max
        struggle experiment toy practise practice rehearse threaten list"""
    )
    - word_set("stop stops stopped claims claimed keep")
)

# With an object of their own, in an earlier stretch, these hedge nothing: "fails his roll and loses 2".
SELF_CONTAINED = _forms("say tell ask fail try dodge block resist avoid ignore save keep")

# Each sense of a question, by the words that show it. The first that has an answer is meant.
ASKING = word_set("how where what whats hows does do is are has have can could would any got check show tell")
CUES = (
    ("afford", word_set("afford affordable enough able rich budget means reach swing manage can could")),
    ("price", _forms("cost price charge set") | word_set("worth expensive rate fetch going difficulty")),
    ("count", word_set("many left remaining remain remains have has got still any carrying holding")),
    ("price", word_set("much level")),
    ("count", word_set("much current currently status count at level low looking doing like situation ?")),
)
