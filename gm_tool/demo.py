"""A small campaign, played through the real rules each time it is asked for."""

from functools import partial

from gm_tool.calendar import FIVE_SEASONS, Date, calendar_with
from gm_tool.copying import replace
from gm_tool.document import Document
from gm_tool.model.campaign import R
from gm_tool.model.records import (
    Amounts,
    Aspect,
    Belonging,
    Character,
    Cost,
    Daily,
    Feature,
    Loot,
    Place,
    Plan,
    Purse,
    Settings,
    Stunt,
    name_of,
)
from gm_tool.model.typed_items import typed_goods
from gm_tool.play import loot, planning, rulings, scene, setup
from gm_tool.play.skip import Skip
from gm_tool.points import enemies, paying, rests
from gm_tool.reservoirs import rows, stocking, using
from gm_tool.reservoirs.task import Task
from gm_tool.wealth import advantages, buying, places, stunts
from gm_tool.wealth.dice import FateDice
from gm_tool.wealth.rolls import Challenge, Roll
from gm_tool.wealth.upkeep import Upkeep


def demo() -> Document:
    calendar = calendar_with(FIVE_SEASONS, Date(412, 1, 6))
    story = _Story(setup.new_campaign(Settings(name="The Salt Road", calendar=calendar)))
    story.gather()
    story.outfit_in_the_port()
    story.open_the_tomb()
    story.cross_the_salt()
    return Document(story.campaign, story.journal.lines)


class _Story(Document):
    def gather(self) -> None:
        cast = [
            (
                Character(name="Iris", player="Noor", notes="Ran off with the family's best camel."),
                "Merchant’s Daughter",
            ),
            (
                Character(name="Karim", player="Theo", wisdom=1, attributes={"Strength": 4}),
                "Caravan Guard’s Pay",
            ),
            (
                Character(name="Jasmine", player="Sam", wisdom=2, gm_notes="The temple wants her back."),
                "Temple Stipend",
            ),
            (Character(name="The Glass Warden", gms_own=True), ""),
        ]
        for character, purse in cast:
            self.commit(setup.add_character(self.campaign, character, purse))
        iris, karim, jasmine, warden = (character.id for character in self.campaign.active)
        self.commit(stunts.raise_resources(self.campaign, iris))
        for stunt in (
            Stunt(owner=iris, kind="bargain", goods="Horses"),
            Stunt(owner=jasmine, kind="reserves"),
            Stunt(owner=karim, kind="bargain", place="Bitter Wells"),
        ):
            self.commit(stunts.take_stunt(self.campaign, stunt))
        for feature in (
            Feature(
                name="Second Wind", owner=iris, cost=Amounts(stamina=1), raises=Amounts(stamina=3, drive=2)
            ),
            Feature(name="Call In a Debt", owner=iris, cost=Amounts(favor=1)),
            Feature(
                name="Mighty Leap", owner=karim, cost=Amounts(stamina=2), raises=Amounts(stamina=4, favor=1)
            ),
            Feature(name="Firebolt", owner=jasmine, cost=Amounts(mana=2), raises=Amounts(mana=5)),
            Feature(
                name="Moonwell Flask",
                owner=jasmine,
                restores=Amounts(mana=2),
                uses=2,
                uses_left=2,
                refill="long",
            ),
            Feature(name="Shard Storm", owner=warden, cost=Amounts(mana=2)),
        ):
            self.commit(rulings.add(self.campaign, feature))
        raider = enemies.read_template(
            self.campaign, "Dune raider: 2 Stamina; Slash: 1 Stamina. A curved knife."
        )
        self.commit(enemies.save(self.campaign, raider))

    def outfit_in_the_port(self) -> None:
        self.commit(scene.move_to(self.campaign, "Port Ammar"))
        self.buy("Karim", "Spear")
        self.buy("Jasmine", "Prayer papers")
        self.buy("Iris", "Fine horse", "+ 0 0 -")
        self.wait(2)
        self.buy("Iris", "Courtly clothes", "- 0 + 0")
        iris = self.the(Character, "Iris").id
        loan = advantages.Advantage(
            Aspect(name="Usurious Loan", owner=iris, permits=True), Challenge(iris, 2, 3)
        )
        self.commit(advantages.create_advantage(self.campaign, loan, Roll(FateDice.typed("+ 0 - 0"))).draft)

    def open_the_tomb(self) -> None:
        self.commit(scene.new_session(self.campaign))
        self.wait(31)
        self.commit(scene.move_to(self.campaign, "The Drowned Tomb"))
        self.commit(rests.rest(self.campaign, self.campaign.party, "long"))
        self.throw(stocking.treasure_chest(self.campaign, 5, self.campaign.present), [6, 4, 3, 2, 1])
        party = tuple(character.id for character in self.campaign.party)
        hoard = Purse(name="Tomb Hoard", kind="temporary", members=party, level=5)
        self.commit(rulings.add(self.campaign, hoard, "From under the salt king's throne"))
        self.commit(
            rulings.add(self.campaign, Belonging(name="The Warden’s eye", owner=party[1], secret=True))
        )
        self.wait(21, "0 0 + 0", "+ + + +", "- 0 + -")

    def cross_the_salt(self) -> None:
        self.commit(scene.new_session(self.campaign))
        self.commit(scene.move_to(self.campaign, "Bitter Wells"))
        self.buy("Karim", "Poleaxe", "- 0 0 0")
        self.wait(3)
        self.buy("Jasmine", "Light armour", "- 0 + 0")
        iris, karim, jasmine = self.campaign.party
        shares = [stocking.Share(iris.id, 5), stocking.Share(karim.id, 3), stocking.Share(jasmine.id, 4)]
        self.throw(stocking.create(self.campaign, "Water", shares), [6, 5, 4, 4, 2], [5, 4, 1], [6, 6, 4, 3])
        for name, share in (
            ("Lock picks", stocking.Share(karim.id, 3)),
            ("Camel fodder", stocking.Share(None, 6)),
        ):
            self.throw(stocking.create(self.campaign, name, [share], outright=True))
        # The camels graze while the party is at the wells.
        self.commit(rows.use_daily(self.campaign, "Camel fodder", Daily(paused=True)))
        self.look_ahead()
        cache = typed_goods("Glass dagger (level 3), 2 salt pearls (level 2)")
        self.commit(loot.prepare(self.campaign, Loot(name="The Warden’s cache", items=cache, dice=4)))
        self.throw(using.find_item(self.campaign, Belonging(name="Brass lantern", owner=iris.id), 1), [5])
        for faces in ([[5], [2], [4]], [[1], [6], [3]]):
            self.wait(1)
            self.throw(using.everyone_uses(self.campaign, "Water"), *faces)
        self.commit(paying.adjust_tension(self.campaign, 4, "Something glints on the ridge"))
        self.commit(paying.adjust(self.campaign, self.the(Character, "Jasmine"), "momentum", 1))
        for name in ("Mighty Leap", "Firebolt", "Second Wind", "Mighty Leap", "Firebolt"):
            self.commit(paying.use_feature(self.campaign, self.the(Feature, name)))

    def look_ahead(self) -> None:
        fair = Plan(name="The salt fair at Qasr Dune", due=self.campaign.today + 14, halts=False)
        self.commit(planning.save(self.campaign, fair))
        town = Place(name="Qasr Dune", gm_notes="The toll-keeper is in the Warden’s pay.")
        self.commit(places.save_place(self.campaign, town))
        for cost in (
            Cost(name="Racing camel", level=4, category="Livestock"),
            replace(self.the(Cost, "Fine clothes"), level=1),
        ):
            self.commit(places.set_price(self.campaign, self.the(Place, town.name), cost))

    def the(self, kind: type[R], name: str) -> R:
        return next(record for record in self.campaign.all(kind) if name_of(record) == name)

    def buy(self, who: str, what: str, dice: str = "") -> None:
        purchase = buying.usual_purchase(self.campaign, self.the(Character, who).id, self.the(Cost, what))
        self.commit(buying.buy(self.campaign, purchase, Roll(FateDice.typed(dice)) if dice else None).draft)

    def wait(self, days: int, *upkeep: str) -> None:
        skip = Skip(self.campaign, days)
        for dice in upkeep:
            if isinstance(skip.waiting, Upkeep):
                skip.settle(partial(skip.waiting.settle, roll=Roll(FateDice.typed(dice))))
        self.commit(skip.draft)

    def throw(self, task: Task, *faces: list[int]) -> None:
        self.commit(task.settle([pool.showing(each) for pool, each in zip(task.pools, faces, strict=True)]))
