using System.Collections.Generic;

namespace ContactLens
{
    /// <summary>A log's first line, which holds the level. Its numbers are exact decimals, so they read back as the same raw values.</summary>
    static class LogHeader
    {
        /// <summary>The speed of the level's player, which a unit has until its first move tells its own.</summary>
        public const long DefaultSpeed = 5 * 1024;

        /// <summary>The radius of the level's player.</summary>
        public const long DefaultRadius = 512;

        // A level gives a box's full size: twice the half, so one fraction bit fewer.
        const int SizeBits = 9;

        public static void Write(JsonWriter json, IList<Shape> shapes, IList<string> names, long dt)
        {
            json.Raw("{\"contactlens\":2,\"level\":{\"version\":1,\"dt\":").Decimal(dt);
            json.Raw(",\"player\":{\"radius\":").Decimal(DefaultRadius).Raw(",\"speed\":").Decimal(DefaultSpeed).Raw("},\"colliders\":[");
            for (int i = 0; i < shapes.Count; i++)
            {
                if (i > 0) json.Raw(",");
                WriteCollider(json, shapes[i], names != null && i < names.Count ? names[i] : null);
            }
            json.Raw("]}}\n");
        }

        static void WriteCollider(JsonWriter json, Shape shape, string name)
        {
            json.Raw("{");
            if (!string.IsNullOrEmpty(name)) json.Raw("\"name\":").Text(name).Raw(",");
            json.Raw(shape.IsCylinder ? "\"type\":\"cylinder\"" : "\"type\":\"box\"");
            WritePoint(json.Raw(",\"center\":"), shape.Center);
            if (shape.IsCylinder)
            {
                json.Raw(",\"radius\":").Decimal(shape.Radius);
            }
            else
            {
                json.Raw(",\"size\":[").Decimal(shape.HalfX, SizeBits).Raw(",").Decimal(shape.HalfZ, SizeBits).Raw("]");
                WritePoint(json.Raw(",\"right\":"), shape.Right);
                WritePoint(json.Raw(",\"forward\":"), shape.Forward);
            }
            json.Raw("}");
        }

        static void WritePoint(JsonWriter json, Vec v)
        {
            if (v.Y == 0) json.Raw("[").Decimal(v.X).Raw(",").Decimal(v.Z).Raw("]");
            else json.Raw("{\"x\":").Decimal(v.X).Raw(",\"y\":").Decimal(v.Y).Raw(",\"z\":").Decimal(v.Z).Raw("}");
        }
    }
}
