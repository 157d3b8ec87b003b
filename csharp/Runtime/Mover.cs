using System;
using System.Collections.Generic;
using ContactLens.Swept;

namespace ContactLens
{
    /// <summary>
    /// Moves bodies through a world with the swept solver, and lands their skills, bit for bit as contactlens does. All values are raw: 1024 is one unit.
    /// <para>A mover is for one thread and one match, whose switched colliders and solid units it keeps. It takes about 200 KB
    /// when it is made, and neither a move nor the landing of a prepared radius allocates.</para>
    /// <para>A body must lie within ±1,000,000 units, have a radius of at most 100, and be asked to move at most 200 along x and z in a
    /// tick. Beyond that a call throws <see cref="ArgumentOutOfRangeException"/>. A radius below 1 raw counts as 1.</para>
    /// </summary>
    public sealed class Mover
    {
        const int NoUnit = -1;
        const long Farthest = 1000000 * Numbers.One, Largest = 100 * Numbers.One, Longest = 200 * Numbers.One;
        const int MaxFloors = 16;

        readonly World world;
        readonly List<Floor> floors = new List<Floor>(); // the oldest first
        readonly Scene scene;
        readonly Sweep sweep;
        readonly Report report = new Report();

        public Mover(World world)
        {
            this.world = world ?? throw new ArgumentNullException(nameof(world));
            scene = new Scene(world);
            sweep = new Sweep(scene);
        }

        /// <summary>Of the last Step: the part of the input that the body went on with. It is zero if the body ended at rest, also after moving.</summary>
        public Vec Dir { get; private set; }

        /// <summary>Of the last Step: the way to its result from position + input × speed × dt, taken at the body's height.</summary>
        public Vec Adjust { get; private set; }

        /// <summary>Whether the last Step, Dash or NearestFree first lifted the body out of a collider or a unit.</summary>
        public bool Freed => report.Freed;

        /// <summary>Whether the last Step, Dash or NearestFree reached a bound on its work, and stopped short.</summary>
        public bool Bounded => report.Bounded;

        /// <summary>Turns the world's collider of that index on or off, for this mover alone. All begin on.</summary>
        public void Switch(int collider, bool active)
        {
            if (collider < 0 || collider >= scene.Off.Length) throw new ArgumentOutOfRangeException(nameof(collider), collider, "The world has no such collider.");
            if (scene.Off[collider] != active) return;
            scene.Off[collider] = !active;
            for (int i = 0; i < floors.Count; i++) floors[i].IsStale = true;
        }

        /// <summary>Adds a solid unit, or moves it. Only adding one may allocate.</summary>
        /// <param name="unit">A small number from 0 up. Memory grows with the greatest, so use one again after Remove.</param>
        /// <param name="center">Where it stands.</param>
        /// <param name="radius">Its radius.</param>
        public void Place(int unit, Vec center, long radius)
        {
            if (unit < 0 || unit >= Crowd.MaxSlots) throw new ArgumentOutOfRangeException(nameof(unit), unit, "A unit is a number from 0 to 1,048,575.");
            CheckPlace(center, nameof(center));
            CheckRadius(radius);
            scene.Crowd.Place(unit, center, radius);
        }

        /// <summary>Takes a unit away, if it is there.</summary>
        public void Remove(int unit) => scene.Crowd.Remove(unit);

        /// <summary>One tick: returns where a body ends that is asked to move by input × speed × dt. It meets every placed unit.</summary>
        public Vec Step(Vec position, long radius, long speed, long dt, Vec input) => Step(NoUnit, position, radius, speed, dt, input);

        /// <summary>One tick of a unit, which does not meet itself and need not be placed. To move its own cylinder too, call Place.</summary>
        public Vec Step(int unit, Vec position, long radius, long speed, long dt, Vec input)
        {
            var predicted = new Vec(position.X + Asked(input.X, speed, dt), position.Y, position.Z + Asked(input.Z, speed, dt));
            sweep.Step(Begin(unit, position, radius, input, predicted), report);
            Dir = report.Dir;
            Adjust = report.Position - predicted;
            return report.Position;
        }

        /// <summary>
        /// Returns where a skill puts a body that stands at a position and is asked to be at a target. The height is the target's.
        /// The body lands on the target, over any wall, if it fits there and could walk there. Otherwise it lands on the last such
        /// point of the line, to within 1/32, and at worst it stays. Placed units do not count, and nor does any earlier call.
        /// </summary>
        public Vec Land(Vec position, long radius, Vec target)
        {
            CheckPlace(position, nameof(position));
            CheckPlace(target, nameof(target));
            position.Y = target.Y;
            return position == target ? target : FloorOf(radius).Land(position, target);
        }

        /// <summary>Does now what the first Land of a body with that radius would, which takes time and allocates. The last 16 radii are kept.</summary>
        public void Prepare(long radius) => FloorOf(radius).Follow();

        /// <summary>
        /// Returns where a body ends that goes straight to a target, however far: there, or at the first collider or placed unit in its
        /// way. It does not slide, so a wall that it already touches stops it at once if the line leads in. It keeps its height, and
        /// is first freed if it is buried.
        /// </summary>
        public Vec Dash(Vec position, long radius, Vec target) => Dash(NoUnit, position, radius, target);

        /// <summary>The dash of a unit, which does not meet itself.</summary>
        public Vec Dash(int unit, Vec position, long radius, Vec target)
        {
            CheckPlace(target, nameof(target));
            sweep.Dash(Begin(unit, position, radius, default(Vec), new Vec(target.X, position.Y, target.Z)), report);
            return report.Position;
        }

        /// <summary>
        /// Finds the nearest place to a position at which a body overlaps no collider or placed unit by more than 0.002: the position
        /// itself, if that will do. The place may be on any side of a wall, also outside the level. The search fails, and gives
        /// the position, if it has to take more than 48 of them into account.
        /// </summary>
        public bool NearestFree(Vec position, long radius, out Vec free) => NearestFree(NoUnit, position, radius, out free);

        /// <summary>The nearest free place for a unit, which does not meet itself.</summary>
        public bool NearestFree(int unit, Vec position, long radius, out Vec free)
        {
            bool found = sweep.Lift(Begin(unit, position, radius, default(Vec), position), report);
            free = report.Position;
            return found;
        }

        Floor FloorOf(long radius)
        {
            CheckRadius(radius);
            radius = Numbers.Max(radius, 1);
            for (int i = 0; i < floors.Count; i++)
            {
                if (floors[i].Radius == radius) return floors[i];
            }
            if (floors.Count == MaxFloors) floors.RemoveAt(0);
            floors.Add(new Floor(world, scene.Off, radius));
            return floors[floors.Count - 1];
        }

        /// <summary>Checks a body, starts its report, and returns the radius that the solver uses.</summary>
        long Begin(int unit, Vec position, long radius, Vec input, Vec predicted)
        {
            CheckPlace(position, nameof(position));
            CheckRadius(radius);
            scene.Mover = unit;
            report.Begin(input, position, predicted);
            return Numbers.Max(radius, 1);
        }

        /// <summary>One component of the move, truncated after each product as PEMath does.</summary>
        static long Asked(long input, long speed, long dt)
        {
            // Factors below 2^31 cannot overflow.
            long velocity = unchecked(input * speed) / Numbers.One, asked = unchecked(velocity * dt) / Numbers.One;
            if ((input.Abs() | speed.Abs() | velocity.Abs() | dt.Abs()) >> 31 != 0 || asked.Abs() > Longest)
            {
                throw new ArgumentOutOfRangeException(nameof(speed), speed, "input × speed × dt is more than 200 units.");
            }
            return asked;
        }

        static void CheckPlace(Vec place, string name)
        {
            if (!World.IsWithin(place, Farthest)) throw new ArgumentOutOfRangeException(name, place, "The place is beyond 1,000,000 units.");
        }

        static void CheckRadius(long radius)
        {
            if (!World.IsWithin(radius, Largest)) throw new ArgumentOutOfRangeException(nameof(radius), radius, "The radius is beyond 100 units.");
        }
    }
}
