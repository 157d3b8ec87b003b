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
        readonly List<PEColliderBase> others = new List<PEColliderBase>();
        int rollbacksSeen;

        // Arrays, since under Mono a list's indexer would cost more than writing the line.
        PEColliderBase[] listed, active;
        int activeCount;

        Mover mover; // built at the first need
        int unitsPlaced;

        /// <param name="path">The log's file, or null to record nothing.</param>
        /// <param name="level">Every fixed collider that a move can meet in this match.</param>
        /// <param name="dt">Seconds per tick.</param>
        public PEPhysxLens(string path, List<PEColliderBase> level, PEInt dt) : this(level, dt, (shapes, names) => new Recorder(path, shapes, names, dt.ScaledValue)) { }

        PEPhysxLens(List<PEColliderBase> level, PEInt dt, Func<List<Shape>, List<string>, Recorder> record)
        {
            this.dt = dt;
            listed = new PEColliderBase[level.Count + 64];
            active = level.ToArray();
            activeCount = level.Count;
            isActive = new bool[level.Count];
            for (int i = 0; i < level.Count; i++)
            {
                shapes.Add(ShapeOf(level[i]));
                levelIndex[level[i]] = i;
                isActive[i] = true;
            }
            Log = record(shapes, level.ConvertAll(collider => collider.name));
        }

        /// <summary>A lens whose <see cref="Log"/> holds the last ticks until it is saved.</summary>
        public static PEPhysxLens InMemory(int ticks, List<PEColliderBase> level, PEInt dt) =>
            new PEPhysxLens(level, dt, (shapes, names) => Recorder.InMemory(ticks, shapes, names, dt.ScaledValue));

        /// <summary>For ticks, state, skills, rollbacks and units that go.</summary>
        public Recorder Log { get; }

        public void Dispose() => Log.Dispose();

        /// <summary>A unit appears. Only a team, or blocking others, needs this call. A unit whose collider is in others' lists is solid.</summary>
        public void Spawn(string unit, PECylinderCollider body, PEInt speed, string team = null, bool solid = false,
            [CallerFilePath] string file = null, [CallerLineNumber] int line = 0)
        {
            solidNames.Remove(body);
            if (solid) solidNames.Add(body, unit);
            Log.Spawn(new UnitSnapshot(unit, Raw(body.mPos), body.mRadius.ScaledValue, speed.ScaledValue), team, solid, file, line);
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

        /// <summary>
        /// Lands a skill that has changed the shown position, so that it keeps the unit on the map and is not lost. Begin the move with
        /// <c>collider.mPos = LogicPos = lens.Land(unitName, collider, colliders, LogicPos);</c>
        /// A respawn or a recall must set both positions itself, and is then obeyed. <see cref="Mover.Land"/> has the rule.
        /// </summary>
        public PEVector3 Land(string unit, PECylinderCollider body, List<PEColliderBase> colliders, PEVector3 shown,
            [CallerFilePath] string file = null, [CallerLineNumber] int line = 0)
        {
            if (shown.x.ScaledValue == body.mPos.x.ScaledValue && shown.y.ScaledValue == body.mPos.y.ScaledValue &&
                shown.z.ScaledValue == body.mPos.z.ScaledValue) return shown; // much quicker under Mono than the vectors' own ==
            Survey(colliders, body);
            return FromRaw(LandAndRecord(unit, Raw(body.mPos), body.mRadius.ScaledValue, Raw(shown), file, line));
        }

        /// <summary>Gets ready to land the skills of bodies with that radius. Call it while the game loads, or the first landing will.</summary>
        public void Prepare(PEInt radius) => Mover.Prepare(radius.ScaledValue);

        /// <summary>
        /// <see cref="Move"/> with the swept solver, whether recording or not. It first lands a pending skill, as <see cref="Land"/> does.
        /// The game keeps a move only if the velocity is not zero. So one that ends at rest, and not where the unit is shown, returns
        /// the direction asked for, or with no input the way that the body was lifted or that the skill led.
        /// </summary>
        public void SweptMove(string unit, PECylinderCollider body, List<PEColliderBase> colliders, ref PEVector3 velocity, ref PEVector3 borderAdjust,
            PEInt speed, PEVector3 shown, [CallerFilePath] string file = null, [CallerLineNumber] int line = 0)
        {
            PlaceUnits(body, colliders);
            UnitSnapshot before = Snapshot(unit, body, velocity, speed, shown);
            before.Swept = true;
            Vec stood = before.Position, asked = before.Shown;
            if (asked != stood) before.Position = before.Shown = LandAndRecord(unit, stood, before.Radius, asked, file, line);
            Vec input = Raw(velocity), end = mover.Step(before.Position, before.Radius, before.Speed, dt.ScaledValue, input), dir = mover.Dir;
            if (dir.IsZero && end != asked) dir = input.IsZero ? AboutOneLong(end != before.Position ? end - before.Position : asked - stood) : input;
            velocity = FromRaw(dir);
            borderAdjust = FromRaw(end - Raw(body.mPos));
            Log.Move(before, input, end, mover.Dir, mover.Adjust);
        }

        /// <summary>Where a dash from body.mPos toward the target stops. It moves nothing.</summary>
        public PEVector3 Dash(PECylinderCollider body, List<PEColliderBase> colliders, PEVector3 target)
        {
            PlaceUnits(body, colliders);
            return FromRaw(mover.Dash(Raw(body.mPos), body.mRadius.ScaledValue, Raw(target)));
        }

        /// <summary>Where a blink from body.mPos to the target lands, by the rule of <see cref="Mover.Land"/>. It moves nothing.</summary>
        public PEVector3 Blink(PECylinderCollider body, List<PEColliderBase> colliders, PEVector3 target)
        {
            Survey(colliders, body);
            return FromRaw(Mover.Land(Raw(body.mPos), body.mRadius.ScaledValue, Raw(target)));
        }

        /// <summary>body.DetectContact(shape, ...), recorded as the hit test of that name.</summary>
        public bool DetectContact(string unit, PECylinderCollider body, string test, PEColliderBase shape, ref PEVector3 normal, ref PEVector3 borderAdjust,
            [CallerFilePath] string file = null, [CallerLineNumber] int line = 0)
        {
            bool hit = body.DetectContact(shape, ref normal, ref borderAdjust);
            if (Log.IsRecording) Log.Test(unit, Raw(body.mPos), body.mRadius.ScaledValue, test, ShapeOf(shape), hit, file, line);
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

        // From 1 to 1.42 long, which will do for a facing.
        static Vec AboutOneLong(Vec v)
        {
            long longest = Math.Max(Math.Abs(v.X), Math.Abs(v.Z));
            return new Vec(v.X * 1024 / longest, 0, v.Z * 1024 / longest);
        }

        // The mover is set from the game's list before each use, so a rollback has nothing to restore in it.
        Mover Mover => mover ?? BuildMover();

        Mover BuildMover()
        {
            mover = new Mover(new World(shapes));
            for (int i = 0; i < isActive.Length; i++) mover.Switch(i, isActive[i]);
            return mover;
        }

        Vec LandAndRecord(string unit, Vec position, long radius, Vec asked, string file, int line)
        {
            Vec landed = Mover.Land(position, radius, asked);
            Log.Landed(unit, position, radius, asked, landed, file, line);
            return landed;
        }

        void PlaceUnits(PECylinderCollider body, List<PEColliderBase> colliders)
        {
            if (mover == null) BuildMover();
            Survey(colliders, body);
            for (int i = 0; i < others.Count; i++)
            {
                var unit = others[i] as PECylinderCollider ??
                    throw new ArgumentException("The box \"" + others[i].name + "\" is not in the level that the PEPhysxLens was made with.", nameof(colliders));
                mover.Place(i, Raw(unit.mPos), unit.mRadius.ScaledValue);
                unitsPlaced = Math.Max(unitsPlaced, i + 1);
            }
            while (unitsPlaced > others.Count) mover.Remove(--unitsPlaced);
        }

        // Reads the game's list: a collider of the level that it lacks is switched off, and any other collider should be a solid unit.
        void Survey(List<PEColliderBase> colliders, PEColliderBase passedOver)
        {
            int count = colliders.Count, most = Math.Min(activeCount, count), same = 0;
            if (listed.Length < count) listed = new PEColliderBase[2 * count];
            colliders.CopyTo(listed);
            while (same < most && ReferenceEquals(listed[same], active[same])) same++;
            bool switched = same < activeCount || rollbacksSeen != Log.Rollbacks;
            others.Clear();
            for (int i = same; i < count; i++)
            {
                if (levelIndex.ContainsKey(listed[i])) switched = true;
                else if (!ReferenceEquals(listed[i], passedOver)) others.Add(listed[i]);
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
            activeCount = 0;
            Array.Clear(isActive, 0, isActive.Length);
            int previous = -1;
            foreach (PEColliderBase collider in colliders)
            {
                if (!levelIndex.TryGetValue(collider, out int index)) continue;
                if (index <= previous) Log.Warn("A move's list holds \"{0}\" out of the level's order. A classic move with a tie may not verify.", collider.name);
                previous = index;
                if (!isActive[index]) active[activeCount++] = collider;
                isActive[index] = true;
            }
            for (int i = 0; i < isActive.Length; i++)
            {
                Log.Switch(i, isActive[i]);
                mover?.Switch(i, isActive[i]);
            }
        }
    }
}
