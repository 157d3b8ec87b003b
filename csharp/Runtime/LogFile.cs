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

        /// <summary>Creates the file, and its folder. An old game.jsonl is kept as game-prev.jsonl. With null, the file is closed from the start.</summary>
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
                stream = OpenStream(path, FileMode.OpenOrCreate);
                if (stream.CanSeek && stream.Length > 0)
                {
                    // A copy, since Windows cannot rename a file that another program is reading.
                    stream.Dispose();
                    File.Copy(path, PreviousPath(path), true);
                    stream = OpenStream(path, FileMode.Create);
                }
                fullPath = path;
                openFiles[path] = this;
            }
        }

        // Windows lets others read only with this sharing. A buffer size of 1 turns the stream's own buffer off.
        static Stream OpenStream(string path, FileMode mode) => new FileStream(path, mode, FileAccess.Write, FileShare.Read | FileShare.Delete, 1);

        // "-prev" goes before the extension, and before both of .jsonl.gz.
        static string PreviousPath(string path)
        {
            int end = path.EndsWith(".gz", StringComparison.OrdinalIgnoreCase) ? path.Length - 3 : path.Length;
            return path.Insert(end - Path.GetExtension(path.Substring(0, end)).Length, "-prev");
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
}
