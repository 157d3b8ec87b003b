using System;
using System.Collections.Generic;
using static ContactLens.Swept.Numbers;
using static ContactLens.Swept.Tolerances;

namespace ContactLens.Swept
{
    /// <summary>
    /// Where a body of one radius fits and can walk to, and where its skills land. Colliders that it cannot pass between are linked,
    /// and two places are on one floor unless a loop of links separates them. physics/floor.go and skill.go give the method.
    /// </summary>
    sealed class Floor : ICollector
    {
        const int MaxLegs = 128;               // on the way of a sunk body to its free side
        const long Touching = 4 * Epsilon;     // a body that is less far from a collider touches it
        const long BeforeLink = 16 * GridStep; // how far short of a passage that counts as closed a skill stops
        const long PairsPerCollider = 8, SparePairs = 1 << 20; // more close pairs than this make a floor crowded

        /// <summary>One collider's part of a link: a line from its centre to its edge, and on across the gap. It is raw.</summary>
        struct Arm
        {
            public int EdgeX, EdgeZ, EndX, EndZ; // the same point in the second arm of a link
            public int Link, Other;
        }

        public readonly long Radius; // raw

        /// <summary>Whether the labels must be made again, as after a switch.</summary>
        public bool IsStale = true;

        readonly World world;
        readonly bool[] switchedOff; // the mover's
        readonly bool[] leftOut;     // the colliders that the labels leave out
        readonly long core;          // the body fits if this much of its radius overlaps nothing
        readonly bool crowded;       // there were too many pairs of colliders to link
        readonly Arm[] arms;
        readonly int[] starts;       // collider i has the arms from starts[i] up to starts[i + 1]
        readonly ulong[] labels;     // for each link; 0 unless both of its colliders are on
        readonly int[] queue, entered;
        readonly long[] near;        // what Gather found
        int nearCount;

        public Floor(World world, bool[] switchedOff, long radius)
        {
            this.world = world;
            this.switchedOff = switchedOff;
            Radius = radius;
            core = LengthOf(radius) - Min(MaxDepth, LengthOf(radius) / 4);
            int count = switchedOff.Length;
            leftOut = new bool[count];
            queue = new int[count];
            entered = new int[count];
            near = new long[count];

            var pairs = new List<Arm>(); // the two arms of each link, side by side
            crowded = !Link(2 * LengthOf(radius) + LengthOf(radius) / 16, pairs);
            if (crowded) pairs.Clear();
            // Sort the arms by collider. Counts are kept two places up, and cursors one place up, where they end as the starts.
            starts = new int[count + 2];
            foreach (Arm arm in pairs) starts[arm.Other + 2]++;
            for (int i = 1; i < starts.Length; i++) starts[i] += starts[i - 1];
            arms = new Arm[pairs.Count];
            for (int i = 0; i < arms.Length; i++) arms[starts[pairs[i ^ 1].Other + 1]++] = pairs[i];
            labels = new ulong[arms.Length / 2];
        }

        /// <summary>Joins every two colliders, on or off, that are less than width apart. It fails if there are too many to try.</summary>
        bool Link(long width, List<Arm> pairs)
        {
            long tries = PairsPerCollider * near.Length + SparePairs;
            for (int own = 0; own < near.Length; own++)
            {
                Gather(world.Entries[own].Bounds.Grown(width.Truncated() + 1));
                for (int n = 0; n < nearCount; n++)
                {
                    int other = (int)near[n], link = pairs.Count / 2;
                    if (other <= own) continue;
                    if (--tries < 0) return false;
                    if (!Gap(world.Solids[own], world.Solids[other], width, out Vec a, out Vec b)) continue;
                    pairs.Add(new Arm { EdgeX = (int)a.X, EdgeZ = (int)a.Z, EndX = (int)b.X, EndZ = (int)b.Z, Link = link, Other = other });
                    pairs.Add(new Arm { EdgeX = (int)b.X, EdgeZ = (int)b.Z, EndX = (int)b.X, EndZ = (int)b.Z, Link = link, Other = own });
                }
            }
            return true;
        }

        /// <summary>The nearest points of two solids, if they are less than width apart. If the solids overlap, both are a point that they share.</summary>
        static bool Gap(Solid a, Solid b, long width, out Vec onA, out Vec onB)
        {
            Vec origin = onA = onB = new Vec(a.X, 0, a.Z);
            a.NearestTo(b, origin, out Point p, out Point q);
            b.NearestTo(a, origin, out Point otherQ, out Point otherP);
            if ((otherQ - otherP).Square().Less((q - p).Square()))
            {
                p = otherP;
                q = otherQ;
            }
            Point way = q - p;
            if (!way.Shorter(a.Radius + b.Radius + width)) return false;
            Direction dir = way.Direction();
            long apart = way.Length(), toA = Min(a.Radius, apart), toB = Max(apart - b.Radius, toA);
            onA += (p + dir.Times(toA)).Rounded();
            onB += (p + dir.Times(toB)).Rounded();
            return true;
        }

        /// <summary>Brings the labels up to date with the mover's switches.</summary>
        public void Follow()
        {
            if (!IsStale) return;
            IsStale = false;
            Array.Copy(switchedOff, leftOut, leftOut.Length);
            Label();
        }

        /// <summary>
        /// Gives each link a scrambled number. Then, from the leaves of a spanning forest inward, it makes the link by which a
        /// collider was entered cancel that collider's others.
        /// </summary>
        void Label()
        {
            const int Unseen = -2, Root = -1;
            Array.Clear(labels, 0, labels.Length);
            for (int i = 0; i < entered.Length; i++) entered[i] = Unseen;
            int queued = 0;
            for (int first = 0, done = 0; first < entered.Length; first++)
            {
                if (leftOut[first] || entered[first] != Unseen) continue;
                entered[queue[queued++] = first] = Root;
                for (; done < queued; done++)
                {
                    for (int a = starts[queue[done]]; a < starts[queue[done] + 1]; a++)
                    {
                        int other = arms[a].Other, link = arms[a].Link;
                        if (leftOut[other]) continue;
                        labels[link] = Scramble(link);
                        if (entered[other] == Unseen) entered[queue[queued++] = other] = link;
                    }
                }
            }
            while (queued > 0)
            {
                int collider = queue[--queued];
                if (entered[collider] == Root) continue;
                ulong left = 0;
                for (int a = starts[collider]; a < starts[collider + 1]; a++) left ^= labels[arms[a].Link];
                labels[entered[collider]] ^= left;
            }
        }

        /// <summary>The generator SplitMix64.</summary>
        static ulong Scramble(int link)
        {
            unchecked
            {
                ulong a = (ulong)(link + 1) * 0x9E3779B97F4A7C15;
                a = (a ^ a >> 30) * 0xBF58476D1CE4E5B9;
                a = (a ^ a >> 27) * 0x94D049BB133111EB;
                return a ^ a >> 31;
            }
        }

        /// <summary>Finds the colliders, on or off, that a body on a line could touch, or that have an arm across it.</summary>
        void Gather(Vec from, Vec to) => Gather(Rect.Around(from, to, 2 * Radius + Radius / 16 + 2));

        void Gather(Rect area)
        {
            nearCount = 0;
            world.Broad.Visit(ref area, this);
        }

        bool ICollector.Keep(int index)
        {
            near[nearCount++] = index;
            return true;
        }

        /// <summary>Lands a skill. The position has the target's height already.</summary>
        public Vec Land(Vec position, Vec target)
        {
            Follow();
            if (!FreeSide(position, out Vec start) && !(LeaveOutAround(position) && FreeSide(position, out start))) return position;
            Point way = Point.Of(target - position);
            Direction dir = way.Direction();
            for (long distance = way.Length(); distance > 0; distance = LastStop(position, dir, distance))
            {
                Vec p = position + dir.Times(distance).Rounded();
                if (Fits(p, switchedOff) && (!crowded && Crossed(start, p) == 0 || IsClear(start, p))) return p;
            }
            return position;
        }

        /// <summary>Takes the colliders that hold p out of the floor until the next Follow, and returns whether there are any.</summary>
        bool LeaveOutAround(Vec p)
        {
            Gather(p, p);
            for (int n = 0; n < nearCount; n++)
            {
                if (!leftOut[near[n]] && world.Solids[near[n]].Exit(p, default(Point), out Direction _) <= 0) leftOut[near[n]] = IsStale = true;
            }
            if (IsStale) Label();
            return IsStale;
        }

        /// <summary>
        /// The greatest distance along a line, short of limit, at which a stretch of floor can end: where the body comes to touch a
        /// collider, or is about to cross a link. It is 0 if there is none.
        /// </summary>
        long LastStop(Vec from, Direction dir, long limit)
        {
            long radius = LengthOf(Radius), last = 0;
            Gather(from, from + dir.Times(limit).Rounded());
            for (int n = 0; n < nearCount; n++)
            {
                long i = near[n];
                if (switchedOff[i]) continue;
                Solid c = world.Solids[i];
                Point p = c.Locate(from, default(Point));
                long touch = c.Outward(p).Shorter(c.Radius + radius) ? limit : c.Travel(p, c.LocalDir(dir), radius, limit);
                if (touch < limit) last = Max(last, touch);
                for (int k = starts[i]; k < starts[i + 1]; k++)
                {
                    ref Arm arm = ref arms[k];
                    // A link that is much shorter than the body's width has no place on it where the body fits.
                    var span = new Point(LengthOf(arm.EndX - arm.EdgeX), LengthOf(arm.EndZ - arm.EdgeZ));
                    if (labels[arm.Link] == 0 || span.Shorter(2 * (core - GridStep))) continue;
                    var a = new Point(LengthOf(arm.EdgeX - from.X), LengthOf(arm.EdgeZ - from.Z));
                    long sideA = a.Across(dir), sideB = (a + span).Across(dir);
                    if ((sideA < 0) == (sideB < 0)) continue;
                    long stop = a.Along(dir) + span.Along(dir).Times(sideA.ShareOf(sideA - sideB)) - BeforeLink;
                    if (stop < limit) last = Max(last, stop);
                }
            }
            return last;
        }

        bool Fits(Vec p, bool[] off)
        {
            Gather(p, p);
            for (int n = 0; n < nearCount; n++)
            {
                Solid c = world.Solids[near[n]];
                if (!off[near[n]] && c.Outward(c.Locate(p, default(Point))).Shorter(c.Radius + core)) return false;
            }
            return true;
        }

        /// <summary>Whether a body that fits at one place fits all along the straight way to another.</summary>
        bool IsClear(Vec from, Vec to)
        {
            Point way = Point.Of(to - from);
            Direction dir = way.Direction();
            long distance = way.Length();
            Gather(from, to);
            for (int n = 0; n < nearCount; n++)
            {
                Solid c = world.Solids[near[n]];
                if (!leftOut[near[n]] && c.Travel(c.Locate(from, default(Point)), c.LocalDir(dir), core, distance) < distance) return false;
            }
            return true;
        }

        /// <summary>
        /// Leads a sunk body to where it fits, and its deepest overlap never grows on the way. Where it cannot back out of all that
        /// it overlaps at once, it backs out as a smaller body.
        /// </summary>
        bool FreeSide(Vec p, out Vec free)
        {
            long full = Max(LengthOf(Radius), core + GridStep), gain = full;
            Point at = default(Point);
            free = p;
            for (int leg = 0; leg < MaxLegs; leg++)
            {
                free = p + at.Rounded();
                if (Fits(free, leftOut)) return true;
                Scene.Sort(near, nearCount);
                long clearance = full;
                for (int n = 0; n < nearCount; n++)
                {
                    if (!leftOut[near[n]]) clearance = Min(clearance, world.Solids[near[n]].Exit(p, at, out Direction _));
                }
                if (clearance <= 0 || gain < Touching) break;
                gain = LegOut(p, ref at, Min(clearance + gain, full)) ? Min(2 * gain, full) : gain / 4;
            }
            return false;
        }

        /// <summary>
        /// Moves a body, by a radius at most, away from all that it touches among the colliders just gathered, and into no other.
        /// It fails if there is no such direction.
        /// </summary>
        bool LegOut(Vec origin, ref Point at, long radius)
        {
            Direction rightmost = default(Direction), leftmost = default(Direction);
            for (int n = 0; n < nearCount; n++)
            {
                if (leftOut[near[n]] || world.Solids[near[n]].Exit(origin, at, out Direction normal) >= radius + Touching) continue;
                if (rightmost.IsZero) rightmost = leftmost = normal;
                else if (normal.Across(rightmost) < 0) rightmost = normal;
                else if (normal.Across(leftmost) > 0) leftmost = normal;
            }
            Direction dir = (rightmost.Times(radius) + leftmost.Times(radius)).Direction();
            long needed = 0, room = radius;
            for (int n = 0; n < nearCount; n++)
            {
                if (leftOut[near[n]]) continue;
                Solid c = world.Solids[near[n]];
                long overlap = radius + Touching - c.Exit(origin, at, out Direction normal);
                if (overlap <= 0) room = c.Travel(c.Locate(origin, at), c.LocalDir(dir), radius, room);
                else if (normal.Along(dir) < MinFacing) return false;
                else needed = Max(needed, Solid.ToSide(overlap, normal.Along(dir), radius, out long travel) ? travel : radius);
            }
            at += dir.Times(Min(needed, room));
            return true;
        }

        /// <summary>What is left of the labels of the links that a line crosses.</summary>
        ulong Crossed(Vec from, Vec to)
        {
            ulong left = 0;
            long x = to.X - from.X, z = to.Z - from.Z;
            Gather(from, to);
            for (int n = 0; n < nearCount; n++)
            {
                Solid c = world.Solids[near[n]];
                for (int k = starts[near[n]]; k < starts[near[n] + 1]; k++)
                {
                    ref Arm arm = ref arms[k];
                    long edgeX = arm.EdgeX - from.X, edgeZ = arm.EdgeZ - from.Z;
                    if (Crosses(x, z, c.X - from.X, c.Z - from.Z, edgeX, edgeZ) != Crosses(x, z, edgeX, edgeZ, arm.EndX - from.X, arm.EndZ - from.Z))
                    {
                        left ^= labels[arm.Link];
                    }
                }
            }
            return left;
        }

        /// <summary>
        /// Whether the line from zero to (x, z) crosses the part of a link from a to b, exactly. The line counts as shifted by a
        /// hair to the east, and by far less to the north, so that there are no ties.
        /// </summary>
        static bool Crosses(long x, long z, long aX, long aZ, long bX, long bZ) =>
            IsLeft(x, z, aX, aZ, -1) != IsLeft(x, z, bX, bZ, -1) && IsLeft(bX - aX, bZ - aZ, -aX, -aZ, 1) != IsLeft(bX - aX, bZ - aZ, x - aX, z - aZ, 1);

        /// <summary>Whether p is left of the line from zero to (x, z), once p is shifted by so many hairs.</summary>
        static bool IsLeft(long x, long z, long pX, long pZ, long hairs)
        {
            long area = x * pZ - z * pX;
            return area != 0 ? area > 0 : (z != 0 ? -z : x) * hairs > 0;
        }
    }
}
