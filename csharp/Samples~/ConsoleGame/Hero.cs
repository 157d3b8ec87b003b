using System;
using System.Collections.Generic;
using ContactLens;
using PEMath;
using PEPhysx;

namespace ConsoleGame
{
    /// <summary>As in the real games, every skill just adds to the shown position, and tests no wall.</summary>
    sealed class Hero
    {
        static readonly PEVector3 KnockUpHeight = new PEVector3(0, Map.Half, 0);

        public readonly string Name, Team;
        public readonly PECylinderCollider Body = new PECylinderCollider { mRadius = Map.Half };

        readonly Match match;
        readonly PEVector3 home;
        PEVector3 logicPos, goal;

        // A dash or a knock-back that is under way.
        string slideName;
        PEVector3 slideStep;
        int slideTicks;

        int airTicks;

        public Hero(Match match, string name, string team, PEVector3 home)
        {
            this.match = match;
            this.home = home;
            Name = name;
            Team = team;
        }

        public int HitPoints { get; private set; }

        PEInt Speed => match.Fault == Fault.Speed && match.Tick >= 150 && Name == "red-1" ? 5 + PEPhysxLens.FromRaw(1) : 5;

        public void Respawn()
        {
            // Both positions, or this would be a skill: a hero who died beyond the closed gate would land at the gate, and not at home.
            Body.mPos = logicPos = goal = home;
            slideTicks = airTicks = 0;
            match.Lens.Spawn(Name, Body, Speed, Team);
            SetHitPoints(100);
        }

        public void TakeArrow(PEVector3 aim, int damage)
        {
            SetHitPoints(HitPoints - damage);
            if (match.Roll(2) == 0)
            {
                BeginSlide("knock-back", aim * 8);
            }
            else if (airTicks == 0)
            {
                Skill("knock-up", KnockUpHeight);
                airTicks = 8;
            }
        }

        public void Act()
        {
            if (match.Roll(30) == 0) goal = new PEVector3(match.Roll(25) - 12, 0, match.Roll(15) - 7);
            PEVector3 input = slideTicks > 0 || airTicks > 0 ? PEVector3.zero : Map.Toward(logicPos, goal);
            if (match.Roll(15) == 0) Shoot();
            if (input != PEVector3.zero && match.Roll(60) == 0) BeginSlide("dash", input * 20);
            if (input != PEVector3.zero && match.Roll(60) == 0)
            {
                Skill("flash", input * 6);
                // With no cure, a hero who walks on in this frame loses the flash.
                if (match.Roll(3) != 0) input = PEVector3.zero;
            }
            if (slideTicks > 0)
            {
                slideTicks--;
                Skill(slideName, slideStep);
                input = PEVector3.zero;
            }
            if (airTicks > 0 && --airTicks == 0) Skill("knock-up ends", KnockUpHeight * -1);
            Move(input);
            if (!Map.Holds(logicPos)) match.Escaped.Add(Name);
        }

        void SetHitPoints(int value)
        {
            HitPoints = value;
            match.Lens.Log.State(Name, "hp", value);
        }

        void Shoot()
        {
            Hero enemy = match.Heroes.Find(hero => hero.Team != Team);
            PEVector3 aim = Map.Toward(logicPos, enemy?.logicPos ?? logicPos);
            if (aim != PEVector3.zero) match.Arrows.Add(new Arrow(Name + " arrow " + match.Tick, Team, logicPos, aim));
        }

        void BeginSlide(string name, PEVector3 velocity)
        {
            slideName = name;
            slideStep = velocity * Match.DT;
            slideTicks = 4;
        }

        void Skill(string name, PEVector3 offset)
        {
            logicPos += offset;
            match.Lens.Log.Moved(Name, PEPhysxLens.Raw(logicPos), name);
        }

        // The usual move of a PEPhysx game, which had Body.CalcCollidersInteraction(obstacles, ref dir, ref adjust) in the middle.
        // Each cure is one line.
        void Move(PEVector3 dir)
        {
            List<PEColliderBase> obstacles = match.Obstacles();
            if (match.Cure == Cure.Land) Body.mPos = logicPos = match.Lens.Land(Name, Body, obstacles, logicPos);
            PEVector3 adjust = PEVector3.zero;
            Body.mPos += dir * Speed * Match.DT;
            try
            {
                if (match.Cure == Cure.Swept) match.Lens.SweptMove(Name, Body, obstacles, ref dir, ref adjust, Speed, logicPos);
                else match.Lens.Move(Name, Body, obstacles, ref dir, ref adjust, Speed, logicPos);
                if (dir != PEVector3.zero) logicPos = Body.mPos + adjust;
            }
            catch (NullReferenceException) // PEPhysx's own, for some bodies that are deep in walls. A real game would end here
            {
                match.Throws++;
            }
            Body.mPos = logicPos;
        }
    }
}
