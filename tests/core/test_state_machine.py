import tempfile
from pathlib import Path
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from gm_tool.demo import demo
from gm_tool.storage import files
from gm_tool.storage.format import encoded
from gm_tool.storage.reading import load
from tests.game import Game
from tests.random_play import ACTIONS, Player, check_invariants


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.document = demo()
        self.folder = tempfile.TemporaryDirectory()
        self.states = [self.document.campaign]  # one for each entry made here, and the start

    @rule(
        names=st.lists(st.sampled_from(sorted(ACTIONS)), min_size=1, max_size=8),
        seed=st.integers(0, 999),
        anyway=st.booleans(),
    )
    def act(self, names, seed, anyway):
        player = Player(self.document, Random(seed))
        for name in names:
            if player.play(name, anyway):
                self.states.append(self.document.campaign)
                self.holds()

    @precondition(lambda self: len(self.states) > 1)
    @rule()
    def undo(self):
        self.document.undo()
        self.states.pop()

    @precondition(lambda self: self.document.undone)
    @rule()
    def redo(self):
        self.document.redo()
        self.states.append(self.document.campaign)

    @rule()
    def save_and_reopen(self):
        path = Path(self.folder.name) / "campaign.json"
        files.write(path, encoded(self.document))
        reopened = load(path, thorough=True)
        assert (reopened.campaign, reopened.journal) == (self.document.campaign, self.document.journal)
        self.document = reopened

    @invariant()
    def holds(self):
        check_invariants(self.document.campaign)
        assert self.document.campaign == self.states[-1]

    def teardown(self):
        self.folder.cleanup()
        while self.document.journal:
            self.document.undo()
        start = Game(calendar=self.states[0].calendar)
        start.configure(name="The Salt Road")
        assert self.document.campaign.tables == start.campaign.tables


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=40, stateful_step_count=25)


def test_every_action_gets_played():
    player, played = Player(demo(), Random(1)), set()
    for name in sorted(ACTIONS) * 25:
        if player.play(name):
            played.add(name)
    assert played == set(ACTIONS)
