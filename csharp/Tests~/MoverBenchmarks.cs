using System;
using System.Collections.Generic;
using ConsoleGame;
using PEMath;
using PEPhysx;

namespace ContactLens.Tests
{
    static class MoverBenchmarks
    {
        /// <summary>Times the steps of the first level of some vectors. scripts/twins.sh gives it the workload of Go's benchmark.</summary>
        public static void Tick()
        {
            var list = new List<Vectors.Step>();
            Mover mover = null;
            using (var vectors = new Vectors())
            {
                while (vectors.Next(out Vectors.Step step) && (mover == null || mover == vectors.Mover))
                {
                    mover = vectors.Mover;
                    list.Add(step);
                }
            }
            Vectors.Step[] steps = list.ToArray();
            Bench.Report($"A swept tick, over a walk of {steps.Length}", steps.Length, () =>
            {
                for (int i = 0; i < steps.Length; i++) steps[i].Take(mover);
            });
        }

        /// <summary>Times skills on the last level of some vectors. scripts/twins.sh gives it a level file with random flashes.</summary>
        public static void Skills()
        {
            var skills = new List<Tuple<Vec, long, Vec>>();
            List<Shape> shapes;
            using (var vectors = new Vectors { Skills = skills })
            {
                while (vectors.Next(out Vectors.Step _)) { }
                shapes = vectors.Shapes;
            }
            List<PEColliderBase> level = shapes.ConvertAll(GlueTests.ColliderOf);
            var body = new PECylinderCollider { mRadius = PEPhysxLens.FromRaw(skills[0].Item2) };
            Bench.Report($"A lens for {level.Count} colliders, with one radius", 1, () => new PEPhysxLens(null, level, Match.DT).Prepare(body.mRadius));

            var lens = new PEPhysxLens(null, level, Match.DT);
            int next = 0;
            Action land = () =>
            {
                Tuple<Vec, long, Vec> skill = skills[next++ % skills.Count];
                body.mPos = PEPhysxLens.FromRaw(skill.Item1);
                lens.Land("a", body, level, PEPhysxLens.FromRaw(skill.Item3));
            };
            Bench.Report("A landing through the glue", 1, land);
            PEColliderBase gate = level[level.Count - 1];
            Bench.Report("The first after a collider switches", 1, () =>
            {
                if (level.Count == shapes.Count) level.RemoveAt(level.Count - 1);
                else level.Add(gate);
                land();
            });

            PEVector3 start = PEPhysxLens.FromRaw(skills[0].Item1), east = new PEVector3(1, 0, 0);
            foreach (Cure cure in new[] { Cure.None, Cure.Land, Cure.Swept })
            {
                Bench.Report("A move with no skill pending. Cure: " + cure, 100, () =>
                {
                    for (int i = 0; i < 100; i++)
                    {
                        PEVector3 shown = body.mPos = start, dir = east, adjust = PEVector3.zero;
                        if (cure == Cure.Land) body.mPos = shown = lens.Land("a", body, level, shown);
                        body.mPos += dir * 5 * Match.DT;
                        if (cure == Cure.Swept) lens.SweptMove("a", body, level, ref dir, ref adjust, 5, shown);
                        else lens.Move("a", body, level, ref dir, ref adjust, 5, shown);
                    }
                });
            }
        }
    }
}
