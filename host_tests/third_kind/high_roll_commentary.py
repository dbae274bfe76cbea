from pocketpig.games.high_roll.play import THROW_SCENE

from pocketpig_tools.wording.commentary import Commentary, Help

_SCENES = {THROW_SCENE: Help("Throw", shake="throw", roll="throw")}


class HighRollCommentary(Commentary):
    scenes = _SCENES

    def lesson(self):
        return ["Throw the die.", "So does the other player.", "The higher throw wins."]

    def opening(self):
        return f"High Roll, {self.against()}."

    def tell(self, event):
        return f"{self.does(event['player'], 'throw')} {event['face']}."

    def standing(self):
        return list(self.players)
