using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using PEMath;
using PEPhysx;

namespace ContactLens
{
    /// <summary>
    /// Joins a PEPhysx game to contactlens. Copy this file into the game, make one for each match, and call it in place of the
    /// library's own two methods. A unit's name must be unique, and the same on every client. No result depends on the recording.
    /// </summary>
    public sealed class PEPhysxLens : IDisposable
    {
        readonly PEInt dt;
        readonly List<Shape> shapes = new List<Shape>();
        readonly Dictionary<PEColliderBase, int> levelIndex = new Dictionary<PEColliderBase, int>();
        readonly ConditionalWeakTable<PEColliderBase, string> solidNames = new ConditionalWeakTable<PEColliderBase, string>();

        // What the last move's list held: of the level's colliders, and besides them.
        readonly bool[] isActive;
        readonly List<PEColliderBase> active, others = new List<PEColliderBase>();
        int rollbacksSeen;

        /// <param name="path">The log's file, or null to record nothing.</param>
        /// <param name="level">Every fixed collider that a move can meet in this match.</param>
        /// <param name="dt">Seconds per tick.</param>
        public PEPhysxLens(string path, List<PEColliderBase> level, PEInt dt)
        {
            this.dt = dt;
            active = new List<PEColliderBase>(level);
            isActive = new bool[level.Count];
            for (int i = 0; i < level.Count; i++)
            {
                shapes.Add(ShapeOf(level[i]));
                levelIndex[level[i]] = i;
                isActive[i] = true;
            }
            Log = new Recorder(path, shapes, level.ConvertAll(collider => collider.name), dt.ScaledValue);
        }

        /// <summary>For ticks, state, skills, rollbacks and units that go.</summary>
        public Recorder Log { get; }

        public void Dispose() => Log.Dispose();

        /// <summary>A unit appears. Only a team, or blocking others, needs this call. A unit whose collider is in others' lists is solid.</summary>
        public void Spawn(string unit, PECylinderCollider body, PEInt speed, string team = null, bool solid = false)
        {
            solidNames.Remove(body);
            if (solid) solidNames.Add(body, unit);
            Log.Spawn(new UnitSnapshot(unit, Raw(body.mPos), body.mRadius.ScaledValue, speed.ScaledValue), team, solid);
        }

        /// <summary>body.CalcCollidersInteraction, recorded. As for that, the game has already added velocity * speed * dt to body.mPos.</summary>
        /// <param name="unit">The unit's name.</param>
        /// <param name="body">Its collider.</param>
        /// <param name="colliders">Those of the level that are on, and then the other solid units in the order of their spawning.</param>
        /// <param name="velocity">The direction asked for, which becomes the corrected one.</param>
        /// <param name="borderAdjust">Becomes what to add to body.mPos.</param>
        /// <param name="speed">The speed that the game used.</param>
        /// <param name="shown">The position that the game shows, as it stands before this move.</param>
        public void Move(string unit, PECylinderCollider body, List<PEColliderBase> colliders, ref PEVector3 velocity, ref PEVector3 borderAdjust,
            PEInt speed, PEVector3 shown)
        {
            if (!Log.IsRecording)
            {
                body.CalcCollidersInteraction(colliders, ref velocity, ref borderAdjust);
                return;
            }
            Survey(colliders, null);
            UnitSnapshot before = Snapshot(unit, body, velocity, speed, shown);
            Vec input = Raw(velocity);
            try
            {
                body.CalcCollidersInteraction(colliders, ref velocity, ref borderAdjust);
            }
            catch
            {
                Log.MoveThrew(before, input);
                throw;
            }
            Vec dir = Raw(velocity), adjust = Raw(borderAdjust);
            Log.Move(before, input, dir.IsZero ? before.Shown : Raw(body.mPos) + adjust, dir, adjust);
        }

        /// <summary>body.DetectContact(shape, ...), recorded as the hit test of that name.</summary>
        public bool DetectContact(string unit, PECylinderCollider body, string test, PEColliderBase shape, ref PEVector3 normal, ref PEVector3 borderAdjust)
        {
            bool hit = body.DetectContact(shape, ref normal, ref borderAdjust);
            if (Log.IsRecording) Log.Test(unit, Raw(body.mPos), body.mRadius.ScaledValue, test, ShapeOf(shape), hit);
            return hit;
        }

        public static Vec Raw(PEVector3 v) => new Vec(v.x.ScaledValue, v.y.ScaledValue, v.z.ScaledValue);

        public static PEVector3 FromRaw(Vec v) => new PEVector3(FromRaw(v.X), FromRaw(v.Y), FromRaw(v.Z));

        public static PEInt FromRaw(long raw)
        {
            PEInt number = 0;
            number.ScaledValue = raw;
            return number;
        }

        static Shape ShapeOf(PEColliderBase collider) => collider is PEBoxCollider box
            ? Shape.Box(Raw(box.mPos), box.mSize.x.ScaledValue, box.mSize.z.ScaledValue, Raw(box.mDir[0]), Raw(box.mDir[2]))
            : Shape.Cylinder(Raw(collider.mPos), ((PECylinderCollider)collider).mRadius.ScaledValue);

        // Takes the game's step off again, to find where the move began.
        UnitSnapshot Snapshot(string unit, PECylinderCollider body, PEVector3 input, PEInt speed, PEVector3 shown) =>
            new UnitSnapshot(unit, Raw(body.mPos) - Raw(input * speed * dt), body.mRadius.ScaledValue, speed.ScaledValue) { Shown = Raw(shown) };

        // Reads the game's list: a collider of the level that it lacks is switched off, and any other collider should be a solid unit.
        void Survey(List<PEColliderBase> colliders, PEColliderBase passedOver)
        {
            int same = 0;
            for (int most = Math.Min(active.Count, colliders.Count); same < most && ReferenceEquals(colliders[same], active[same]);) same++;
            bool switched = same < active.Count || rollbacksSeen != Log.Rollbacks;
            others.Clear();
            for (int i = same; i < colliders.Count; i++)
            {
                if (levelIndex.ContainsKey(colliders[i])) switched = true;
                else if (!ReferenceEquals(colliders[i], passedOver)) others.Add(colliders[i]);
            }
            if (switched) ReadSwitches(colliders);
            for (int i = 0; i < others.Count && Log.IsRecording; i++)
            {
                if (solidNames.TryGetValue(others[i], out string name)) Log.Placed(name, Raw(others[i].mPos), ((PECylinderCollider)others[i]).mRadius.ScaledValue);
                else Log.Warn("A move's list holds \"{0}\", which is neither in the level nor spawned as solid. Moves that meet it will not verify.", others[i].name);
            }
        }

        void ReadSwitches(List<PEColliderBase> colliders)
        {
            rollbacksSeen = Log.Rollbacks;
            active.Clear();
            Array.Clear(isActive, 0, isActive.Length);
            int previous = -1;
            foreach (PEColliderBase collider in colliders)
            {
                if (!levelIndex.TryGetValue(collider, out int index)) continue;
                if (index <= previous) Log.Warn("A move's list holds \"{0}\" out of the level's order. A classic move with a tie may not verify.", collider.name);
                previous = index;
                active.Add(collider);
                isActive[index] = true;
            }
            for (int i = 0; i < isActive.Length; i++) Log.Switch(i, isActive[i]);
        }
    }
}
