using System.Collections.Generic;
using ContactLens;
using PEMath;
using PEPhysx;

namespace ConsoleGame
{
    sealed class Hero
    {
        public readonly string Name, Team;
        public readonly PECylinderCollider Body = new PECylinderCollider { mRadius = Map.Half };

        readonly Match match;
        readonly PEVector3 home;
        PEVector3 logicPos, goal;

        public Hero(Match match, string name, string team, PEVector3 home)
        {
            this.match = match;
            this.home = home;
            Name = name;
            Team = team;
        }

        public int HitPoints { get; private set; }

        PEInt Speed => match.Fault == Fault.Speed && match.Tick >= 150 && Name == "red-1" ? 5 + PEPhysxLens.FromRaw(1) : 5;

        public void Spawn()
        {
            Body.mPos = logicPos = goal = home;
            match.Lens.Spawn(Name, Body, Speed, Team, solid: true);
            SetHitPoints(100);
        }

        public void SetHitPoints(int value)
        {
            HitPoints = value;
            match.Lens.Log.State(Name, "hp", value);
        }

        public void Act()
        {
            if (match.Roll(30) == 0) goal = new PEVector3(match.Roll(19) - 9, 0, match.Roll(11) - 5);
            PEVector3 input = Map.Toward(logicPos, goal);
            if (match.Roll(15) == 0) Shoot();
            if (input != PEVector3.zero && match.Roll(60) == 0)
            {
                Dash(logicPos + input * 2);
                // The bug that such games have: a hero who walks on in this frame loses the dash.
                if (match.Roll(3) != 0) input = PEVector3.zero;
            }
            Move(input);
        }

        void Shoot()
        {
            Hero enemy = match.Heroes.Find(hero => hero.Team != Team);
            PEVector3 aim = Map.Toward(logicPos, enemy?.logicPos ?? logicPos);
            if (aim != PEVector3.zero) match.Arrows.Add(new Arrow(Name + " arrow " + match.Tick, Team, logicPos, aim));
        }

        // A classic dash tests no wall.
        void Dash(PEVector3 target)
        {
            logicPos = match.Swept ? match.Lens.Dash(Body, match.Obstacles(this), target) : target;
            match.Lens.Log.Moved(Name, PEPhysxLens.Raw(logicPos), "dash");
        }

        // The usual move of a PEPhysx game, which had Body.CalcCollidersInteraction(obstacles, ref dir, ref adjust) in the middle.
        void Move(PEVector3 dir)
        {
            List<PEColliderBase> obstacles = match.Obstacles(this);
            PEVector3 adjust = PEVector3.zero;
            Body.mPos += dir * Speed * Match.DT;
            if (match.Swept) match.Lens.SweptMove(Name, Body, obstacles, ref dir, ref adjust, Speed, logicPos);
            else match.Lens.Move(Name, Body, obstacles, ref dir, ref adjust, Speed, logicPos);
            if (dir != PEVector3.zero) logicPos = Body.mPos + adjust;
            Body.mPos = logicPos;
        }
    }
}
