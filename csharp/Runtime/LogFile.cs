using System;
using System.Collections.Generic;
using System.IO;

namespace ContactLens
{
    /// <summary>Where a log's bytes go. It throws nothing: its first failure closes it, and is kept in <see cref="Error"/>.</summary>
    sealed class LogFile
    {
        // Unity's editor can start the game again in the same process, with the last run's file still open.
        static readonly Dictionary<string, LogFile> openFiles = new Dictionary<string, LogFile>();

        Stream stream;
        string fullPath;

        /// <summary>With null, the file is closed from the start.</summary>
        public LogFile(Stream stream)
        {
            this.stream = stream;
        }

        public bool IsOpen => stream != null;

        public Exception Error { get; private set; }

        /// <summary>Empties or creates the file, and its folder. With null, the file is closed from the start.</summary>
        public static LogFile Create(string path)
        {
            var file = new LogFile(null);
            try
            {
                if (path != null) file.Open(Path.GetFullPath(path));
            }
            catch (Exception failure)
            {
                file.Fail(failure);
            }
            return file;
        }

        void Open(string path)
        {
            lock (openFiles)
            {
                if (openFiles.TryGetValue(path, out LogFile earlier)) earlier.Fail(new IOException("A newer recorder has taken over " + path + "."));
                Directory.CreateDirectory(Path.GetDirectoryName(path));
                // Windows lets others read only with this sharing. A buffer size of 1 turns the stream's own buffer off.
                stream = new FileStream(path, FileMode.Create, FileAccess.Write, FileShare.Read | FileShare.Delete, 1);
                fullPath = path;
                openFiles[path] = this;
            }
        }

        public void Write(byte[] bytes, int count)
        {
            if (!IsOpen) return;
            try
            {
                stream.Write(bytes, 0, count);
                stream.Flush();
            }
            catch (Exception failure)
            {
                Fail(failure);
            }
        }

        /// <summary>Closes the file for good, since a log with a hole in it would show desyncs that never were.</summary>
        public void Fail(Exception cause)
        {
            Error = Error ?? cause;
            Close();
        }

        public void Close()
        {
            if (!IsOpen) return;
            try
            {
                stream.Dispose();
            }
            catch (Exception failure)
            {
                Error = Error ?? failure;
            }
            stream = null;
            if (fullPath == null) return;
            lock (openFiles) openFiles.Remove(fullPath);
        }
    }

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
