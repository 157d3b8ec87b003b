using static ContactLens.Swept.Tolerances;
using static ContactLens.Swept.Numbers;

namespace ContactLens.Swept
{
    /// <summary>The body and its surroundings during one move. Its points are counted from origin. One is used for move after move.</summary>
    sealed partial class Sweep
    {
        const int None = -1;

        // From the end of a path to a corner of the grid square, and the look ahead from there. It is raw.
        const long Landing = 2 + LookAhead / GridStep;

        /// <summary>A collider within reach of the move.</summary>
        struct Neighbour
        {
            public Solid Solid;
            public bool Touched;
            public Point Body; // the body in this collider's frame, as of the latest call of Place
        }

        readonly Scene scene;
        readonly FreeSearch freeSearch;
        readonly Neighbour[] nearby = new Neighbour[MaxNearby];
        int count; // of nearby

        Vec origin;
        long radius;       // the body's
        long core;         // the radius of the part of the body that never overlaps anything
        Direction heading; // of the input
        long stopDepth;    // the depth at which a collider stops the body
        Point anchor;      // the latest point of the path, on the grid
        int corrector;     // the place in nearby of the collider that the body slides along, or None

        public Sweep(Scene scene)
        {
            this.scene = scene;
            freeSearch = new FreeSearch(scene);
        }

        /// <summary>Prepares a move, with every collider that it could meet however it bends. It fails if they are too many.</summary>
        bool Begin(Vec from, long rawRadius, Vec asked)
        {
            long x = asked.X.Abs(), z = asked.Z.Abs();
            long distance = Max(x, z) + Min(x, z) / 2 + 1; // at least the length of the move, without a root
            return BeginIn(Rect.Around(from, rawRadius + distance + Landing), from, rawRadius);
        }

        bool BeginIn(Rect area, Vec from, long rawRadius)
        {
            if (!scene.Gather(area)) return false;
            count = scene.Count;
            for (int i = 0; i < count; i++) nearby[i].Solid = scene[i];
            origin = from;
            radius = LengthOf(rawRadius);
            core = Max(radius - MaxDepth, MinCore);
            ForgetPath();
            return true;
        }

        /// <summary>Puts the body at a point. Several casts from there share the work of turning it into each frame.</summary>
        void Place(Point at)
        {
            for (int i = 0; i < count; i++) nearby[i].Body = nearby[i].Solid.Locate(origin, at);
        }

        /// <summary>Whether the body's core overlaps a collider. A cast cannot start from there.</summary>
        bool Buried()
        {
            for (int i = 0; i < count; i++)
            {
                Solid c = nearby[i].Solid;
                if (c.Outward(nearby[i].Body).Shorter(c.Radius + core)) return true;
            }
            return false;
        }
    }
}
