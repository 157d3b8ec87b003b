using System;
using System.Collections.Generic;
using ContactLens.Swept;

namespace ContactLens
{
    /// <summary>The fixed colliders of a level. It never changes, so any number of movers and threads may share one.</summary>
    public sealed class World
    {
        const long Farthest = 100000 * Numbers.One;

        internal readonly Solid[] Solids;
        internal readonly BroadPhase Broad;

        /// <summary>Builds a world from a copy of the shapes.</summary>
        /// <exception cref="ArgumentOutOfRangeException">A coordinate or a size is beyond 100,000 units, where the arithmetic could overflow.</exception>
        public World(IList<Shape> shapes)
        {
            if (shapes == null) throw new ArgumentNullException(nameof(shapes));
            Solids = new Solid[shapes.Count];
            var entries = new Entry[shapes.Count];
            for (int i = 0; i < entries.Length; i++)
            {
                Shape shape = shapes[i];
                if (!IsWithin(shape.Center, Farthest) || !IsWithin(shape.Right, Farthest) || !IsWithin(shape.Forward, Farthest) ||
                    !IsWithin(shape.HalfX, Farthest) || !IsWithin(shape.HalfZ, Farthest) || !IsWithin(shape.Radius, Farthest))
                {
                    throw new ArgumentOutOfRangeException(nameof(shapes), "Shape " + i + " has a coordinate or a size beyond 100,000 units.");
                }
                Solids[i] = new Solid();
                Solids[i].Become(shape);
                entries[i] = new Entry { Bounds = Rect.Bounds(shape, Solids[i]), Index = i };
            }
            Broad = new BroadPhase(entries);
        }

        internal static bool IsWithin(long a, long limit) => a >= -limit && a <= limit;

        /// <summary>Height plays no part in a swept tick, so it may be anything.</summary>
        internal static bool IsWithin(Vec v, long limit) => IsWithin(v.X, limit) && IsWithin(v.Z, limit);
    }
}
