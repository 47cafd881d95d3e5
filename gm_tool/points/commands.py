"""What can be typed about a character's features and points."""

from gm_tool.copying import replace
from gm_tool.errors import Refusal, said_once
from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Answer, Commands, Misfit, Ruling, Said
from gm_tool.model.draft import Draft
from gm_tool.model.phrasing import (
    CHARACTER,
    COUNT,
    DEED,
    NUMBER,
    SO_THAT,
    SOMEONE,
    SUBJECT,
    THE,
    TIMES,
    WHAT_IS,
    WHO,
    WHO_HAS,
    WHOSE,
    WHY,
    all_of_it,
    asking,
    by_name,
    docking,
    emptying,
    filling,
    for_each,
    gaining,
    granting,
    how_many,
    how_often,
    in_turn,
    losing,
    robbing,
    setting,
    tally,
    who,
    why,
)
from gm_tool.model.records import RESOURCES, Belonging, Character, Feature, Resource
from gm_tool.model.slots import FreeText, Named, OneOf
from gm_tool.points import paying
from gm_tool.points.limits import limits_of
from gm_tool.words import listed, plural

COMMANDS = Commands()
MOST_USES = 20


def _kinds_of_enemy(campaign: Campaign) -> list[tuple[str, str]]:
    return [(kind, f"the {kind}") for kind in dict.fromkeys(plural(each.enemy) for each in campaign.enemies)]


FEATURE = Named("feature", lambda campaign: by_name(each.name for each in campaign.all(Feature)), verb=True)
RESOURCE: Named[Resource] = Named("points", lambda _: [(each, each) for each in RESOURCES])
_THING = Named("item", lambda campaign: by_name(each.name for each in campaign.all(Belonging)), "whole")
_TARGET = FreeText("target", "marked")
_FOR_THE_GM = OneOf("momentum", {"momentum": False, "tension": True})
_FLEXIBLE = f"(with|w /|using|from|spending|burning|pay~ (with|in)) [her|his|their] {_FOR_THE_GM}"

USE = (
    "(use~|cast~|activate~|perform~|do~|make~|fire~ [off]|throw~|hurl~|shoot~|unleash~|trigger~|channel~|"
    "invoke~|drink~|quaff~|pop~|launch~|call~ on|catch~|put~|let~ loose|sling~|blast~|go~ for|swing~|"
    "let~ out|(attack~|strike~) with)"
)
_HIT = "(hit~|attack~|blast~|strike~|target~|zap~|smack~|shoot~|slam~)"
AT = "(on|at|against|onto|into|upon|targeting|to (heal|help|aid|protect|save|hit|fix|repair))"
_ALLIES = OneOf("the party", {"the [whole] (party|group)|everyone|everybody": "the party"})
_FOES = Named("enemies", _kinds_of_enemy, "whole", alters_meaning=False)
_KNOWN = (
    f"({_ALLIES}|[all] [the] {_FOES}"
    f"|{SOMEONE} ['s ({_THING}|{_TARGET})]|(the|a|her|his|their) [broken|torn] {_THING})"
)
SELF = "(herself|himself|themselves|themself|itself|self)"
_HOW = f"[{TIMES}] [{_FLEXIBLE}]"
POINTS = f"[(points|point) of] {RESOURCE} [points|point]"
_LIMIT = f"({RESOURCE} (limit|max|maximum|cap)|(max|maximum) {RESOURCE})"
SPEND = "spend~|use~|pay~|burn~|lose~|expend~|use~ up|mark~ off|blow~|drop~|cash~ in"


def _a_feature_used(campaign: Campaign) -> str:
    for character in campaign.present:
        for feature in campaign.owned(Feature, character.id):
            if feature.cost.items() and not paying.payment(campaign, character, feature.cost).short:
                return f"{character.name} uses {feature.name}"
    return ""


@COMMANDS.act(
    "Use a feature",
    f"{SUBJECT} [* {USE} {THE}] {FEATURE} [spell|ability|power|feature] {_HOW}"
    f" [{AT} ({_KNOWN}|{_TARGET}|{SELF})] {SO_THAT}",
    f"{SUBJECT} [* {USE} {THE}] {FEATURE} {AT} ({SOMEONE}|{_TARGET}) ({TIMES} [{_FLEXIBLE}]|{_FLEXIBLE})",
    f"{SUBJECT} [* {USE}] {COUNT} [x] {FEATURE} [{_FLEXIBLE}] [{AT} ({SOMEONE}|{_TARGET})]",
    f"{WHO} {FEATURE} ({_KNOWN}|the {_TARGET}|{SELF}) {_HOW}",
    f"{FEATURE} (by|from) {WHO}",
    f"{WHO} {_HIT} ({SOMEONE}|{_TARGET}) with {THE} {FEATURE} [{TIMES}]",
    f"{WHO} (use~|spend~|burn~) {THE} {_FOR_THE_GM} (to [* {USE}]|on|for) {THE} {FEATURE}",
    fallbacks=[f"{WHO} {DEED} [{SOMEONE}] (with|using) {THE} {FEATURE} [{TIMES}]"],
    gist=("wield", f"{FEATURE} [spell|ability|power|trick]"),
    examples=["jasmine casts fireball on ash king", "jasmine firebolt x2", "jasmine firebolt with momentum"],
    invitation=_a_feature_used,
)
def _use_feature(said: Said) -> Draft:
    features = [held(said.campaign, each, said[FEATURE]) for each in who(said)]
    times = how_often(said)
    if times * len(features) > MOST_USES:
        raise Refusal(f"Use features at most {MOST_USES} times at once.")
    for each in who(said):
        if said.get(_FOR_THE_GM, each.gms_own) != each.gms_own:
            raise Misfit(f"{each.name} pays with {paying.flexible_name(each)}.")
    target = (
        said[CHARACTER]
        if CHARACTER in said
        else said.get(_TARGET, said.get(_THING, said.get(_ALLIES, said.get(_FOES, ""))))
    )

    def use(campaign: Campaign, feature: Feature) -> Draft:
        first = sum(amount for _, amount in feature.cost.items()) * (_FOR_THE_GM in said)
        return paying.use_feature(campaign, campaign.get(Feature, feature.id), first, target)

    return in_turn(said.campaign, features * times, use)


def held(campaign: Campaign, character: Character, name: str) -> Feature:
    theirs = [
        each for each in campaign.owned(Feature, character.id) if each.name.casefold() == name.casefold()
    ]
    if not theirs:
        raise Misfit(f"{character.name} has no {name}.")
    if not paying.is_usable(theirs[0]):
        raise Misfit(f"{name} only raises a limit, so there is no need to use it.")
    return next((each for each in theirs if each.uses_left), theirs[0])


@COMMANDS.act(
    "Gain points",
    *gaining(POINTS, verbs="gain~|build~|generate~"),
    *granting(POINTS),
    *filling(POINTS),
    f"{COUNT} {POINTS} [each] for {WHO} {WHY}",
    guesses=[f"[{WHO}] {POINTS} {COUNT}"],
    gist=("gain award bestow", POINTS),
    examples=["karim gains momentum", "all momentum +1", "jasmine back to full mana"],
)
def _gain(said: Said) -> Draft:
    return _adjust(said, 1)


@COMMANDS.act(
    "Spend points",
    *losing(POINTS, verbs=SPEND),
    *docking(POINTS),
    *emptying(POINTS, SPEND),
    f"{WHO} (take~|suffer~) {COUNT} {POINTS} (damage|drain|loss) {WHY}",
    *robbing(POINTS, "drain~|sap~"),
    guesses=[f"[{WHO}] {POINTS} {COUNT}"],
    gist=("lose spend", POINTS),
    examples=["karim spends 2 stamina", "jasmine mana -2", "iris spends all her mana"],
)
def _spend(said: Said) -> Draft:
    return _adjust(said, -1)


def _adjust(said: Said, sign: int) -> Draft:
    def adjust(campaign: Campaign, character: Character) -> Draft:
        resource, held = said[RESOURCE], character.held[said[RESOURCE]]
        by = sign * how_many(said)
        if all_of_it(said):
            by = max(0, limits_of(campaign, character)[resource] - held) if sign > 0 else -held
        return paying.adjust(campaign, character, resource, by, why(said)) if by else Draft(campaign)

    _holders(said)
    return for_each(said, adjust)


def _holders(said: Said) -> list[Character]:
    for each in who(said):
        if each.gms_own and said[RESOURCE] == "momentum":
            raise Misfit(f"{each.name} has no Momentum, and pays with Tension.")
    return who(said)


@COMMANDS.act(
    "Set points",
    *setting(POINTS),
    guesses=[f"[{WHO}] {POINTS} {NUMBER}", f"{WHO} (has|have) {NUMBER} {POINTS}"],
    gist=("set", POINTS),
    examples=["jasmine mana = 2"],
)
def _set(said: Said) -> Ruling:
    return Ruling(
        [each.holding(each.held.but(said[RESOURCE], said[NUMBER])) for each in _holders(said)], why(said)
    )


@COMMANDS.act("Raise a limit", *gaining(_LIMIT), gist=("gain", _LIMIT), examples=["jasmine mana limit +1"])
def _raise_limit(said: Said) -> Ruling:
    return Ruling([_moved_limit(said, each, how_many(said)) for each in _holders(said)], why(said))


@COMMANDS.act(
    "Lower a limit", *losing(_LIMIT), gist=("lose", _LIMIT), examples=["lower jasmine's max mana by 1"]
)
def _lower_limit(said: Said) -> Ruling:
    return Ruling([_moved_limit(said, each, -how_many(said)) for each in _holders(said)], why(said))


@COMMANDS.act(
    "Set a limit",
    *setting(_LIMIT),
    f"{WHOSE} {_LIMIT} {NUMBER}",
    gist=("set", _LIMIT),
    examples=["jasmine mana limit = 8"],
)
def _set_limit(said: Said) -> Ruling:
    gaps = [(each, said[NUMBER] - limits_of(said.campaign, each)[said[RESOURCE]]) for each in _holders(said)]
    return Ruling([_moved_limit(said, each, by) for each, by in gaps], why(said))


def _moved_limit(said: Said, character: Character, by: int) -> Character:
    resource = said[RESOURCE]
    own = character.limits[resource] + by
    if own < 0:
        floor = limits_of(said.campaign, character)[resource] - character.limits[resource]
        because = ", which features give" * bool(floor)
        raise Refusal(f"{character.name}’s {resource.title()} limit cannot go below {floor}{because}.")
    return replace(character, limits=character.limits.but(resource, own))


@COMMANDS.question(
    "How many points?",
    *asking(f"({POINTS}|{_LIMIT})"),
    f"[{WHO}] ({POINTS}|{_LIMIT})",
    gist=("count", f"{POINTS}|{_LIMIT}"),
    examples=["how much mana does jasmine have"],
)
def _points(said: Said) -> Answer:
    resource, campaign = said[RESOURCE], said.campaign
    _holders(said)
    return tally(
        said, lambda c: f"{resource.title()} {c.held[resource]} of {limits_of(campaign, c)[resource]}"
    )


@COMMANDS.question(
    "Can they use it?",
    f"(can|could) {WHO} [still] [* {USE}|afford [to {USE}]] {THE} {FEATURE}",
    f"(how much [{POINTS}]|what) (does|would) [{WHO} 's] {FEATURE} cost [{WHO}]",
    f"[{WHAT_IS}] [the] cost of {FEATURE}|{FEATURE} cost",
    f"(does|do) {WHO} (have|know) {THE} {FEATURE}",
    f"(does|do) {WHO} have enough [{POINTS}] (for|to {USE}) {THE} {FEATURE}",
    f"({WHAT_IS}|how much is) {FEATURE}",
    f"[{WHO}] {FEATURE} ?",
    gist=("afford price", f"{FEATURE}"),
    examples=["can jasmine cast fireball"],
)
def _can_use(said: Said) -> Answer:
    def verdict(character: Character) -> str:
        feature = held(said.campaign, character, said[FEATURE])
        cost = paying.describe(feature.cost, character) or "nothing"
        objections = paying.use_feature(said.campaign, feature).objections
        return said_once(objections) or f"{feature.name} costs {cost}, and can be used now"

    return tally(said, verdict)


@COMMANDS.question(
    "Which features?",
    f"(what|which) (features|spells|abilities) (does|do) {WHO} (have|know)",
    f"what can {WHO} (cast|do|use)",
    f"[{WHAT_IS}|list] {WHO} ['s] (features|spells|abilities)",
    examples=["what can jasmine cast"],
)
def _features(said: Said) -> Answer:
    owned = said.campaign.owned
    return tally(said, lambda each: ", ".join(feature.name for feature in owned(Feature, each.id)) or "none")


@COMMANDS.question(
    "Who has a feature?", f"({WHO_HAS}|who can {USE}) {FEATURE}", examples=["who has firebolt"]
)
def _owners(said: Said) -> Answer:
    campaign, name = said.campaign, said[FEATURE].casefold()
    held = (each for each in campaign.all(Feature) if each.name.casefold() == name)
    owners = {"the party" if each.owner is None else campaign.owner_of(each).name for each in held}
    return Answer(listed(sorted(owners)))
