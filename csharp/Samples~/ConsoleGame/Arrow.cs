using PEMath;
using PEPhysx;

namespace ConsoleGame
{
    sealed class Arrow
    {
        readonly string name, team;
        readonly PEVector3 aim;
        PEVector3 position;
        int ticksLeft = 12;

        public Arrow(string name, string team, PEVector3 position, PEVector3 aim)
        {
            this.name = name;
            this.team = team;
            this.position = position;
            this.aim = aim;
        }

        /// <summary>Flies one unit, and tests a box over that stretch against each enemy. Returns whether it flies on.</summary>
        public bool Fly(Match match)
        {
            PEBoxCollider stretch = Map.Box(name, position + aim * Map.Half, aim, (PEInt)1 / 8, Map.Half);
            position += aim;
            PEVector3 normal = PEVector3.zero, adjust = PEVector3.zero;
            foreach (Hero hero in match.Heroes)
            {
                if (hero.Team == team || !match.Lens.DetectContact(hero.Name, hero.Body, name, stretch, ref normal, ref adjust)) continue;
                hero.TakeArrow(aim, match.Fault == Fault.Damage && match.Tick >= 300 ? 26 : 25);
                return false;
            }
            return --ticksLeft > 0;
        }
    }
}
