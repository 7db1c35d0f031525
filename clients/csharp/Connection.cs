namespace Throwdown.Internal
{
    using System;
    using System.Collections.Concurrent;
    using System.IO;
    using System.Net.WebSockets;
    using System.Threading;
    using System.Threading.Tasks;

    /// <summary>One WebSocket, from its hello until it breaks.</summary>
    sealed class Connection
    {
        const int MostFrameBytes = 16 * 1024;

        readonly ClientWebSocket socket = new ClientWebSocket();
        readonly SemaphoreSlim sending = new SemaphoreSlim(1);
        readonly CancellationTokenSource broken = new CancellationTokenSource();
        readonly ConcurrentDictionary<long, TaskCompletionSource<Reply>> asked = new ConcurrentDictionary<long, TaskCompletionSource<Reply>>();
        readonly Work socketCalls = new Work();
        readonly TaskCompletionSource<bool> givenUp = Waiting.Source<bool>();
        readonly Work work;
        // The ids of requests begin at 1, so the answer to a ping is never taken for one of theirs.
        readonly byte[] ping = Json.Write(new Request { Type = "ping", Id = 0 });
        long count;

        /// <summary>What it says hello with.</summary>
        public string Token { get; }
        /// <summary>Whoever hears a frame tells this how long the next may take.</summary>
        public Watchdog Watchdog { get; }
        public CancellationToken Broken => broken.Token;

        /// <summary>Whatever outlasts <see cref="Run"/> or <see cref="Ask"/> is counted in <paramref name="work"/>.</summary>
        public Connection(Work work, string token)
        {
            this.work = work;
            Token = token;
            Watchdog = new Watchdog(() => SendInBackground(ping), OnOverdue);
        }

        static ThrowdownException Offline(Exception cause = null) => new ThrowdownException("offline", "The connection was lost.", cause);

        /// <summary>Passes on each frame until the socket closes, falls silent or is refused, and then throws.</summary>
        public async Task Run(Uri url, TimeSpan welcomeTime, Action<Reply> hear, CancellationToken closed)
        {
            using (closed.Register(broken.Cancel))
            {
                try
                {
                    Watchdog.Allow(welcomeTime);
                    var hello = Json.Write(new Request { Type = "hello", Token = Token ?? "" });
                    await UseSocket(() => socket.ConnectAsync(url, CancellationToken.None)).ConfigureAwait(false);
                    await Send(hello).ConfigureAwait(false);
                    // The runtime answers the server's pings only during a receive, so nothing in this loop may wait for the game.
                    for (var buffer = new ArraySegment<byte>(new byte[16 * 1024]); ;)
                    {
                        var reply = Reply.ReadFrame(await Receive(buffer).ConfigureAwait(false));
                        hear(reply);
                        Answer(reply);
                        ThrowIfRefused(reply);
                    }
                }
                finally
                {
                    broken.Cancel();
                    // The next connection need not wait for this one to be cleared away.
                    Waiting.Forget(work.Start(() => Task.Run(() => ShutDown())));
                }
            }
        }

        /// <summary>An error that answers no request is about the hello or the token. So is "unauthorized", whatever it answers.</summary>
        static void ThrowIfRefused(Reply reply)
        {
            var isAboutConnection = reply.Type == "error" && (reply.Id == null || reply.Code == "unauthorized");
            if (isAboutConnection) throw reply.Code == "internal" ? Offline() : reply.ToException();
        }

        /// <summary>Breaks a connection that has been silent for too long. If it is already broken, stops waiting for its socket.</summary>
        void OnOverdue()
        {
            if (broken.IsCancellationRequested) givenUp.TrySetResult(true);
            else broken.Cancel();
        }

        async Task ShutDown()
        {
            using (Watchdog)
            {
                // Disposing alone does not stop a socket that is still connecting.
                socket.Abort();
                socket.Dispose();
                // Mono cannot interrupt a handshake that the server leaves unanswered, so this wait needs a limit.
                await Task.WhenAny(socketCalls.Ended(), givenUp.Task).ConfigureAwait(false);
            }
        }

        /// <summary>Sends a request once. No answer in good time breaks the connection.</summary>
        public async Task<Match> Ask(Request request, CancellationToken cancel)
        {
            var answer = Waiting.Source<Reply>();
            var id = Interlocked.Increment(ref count);
            request.Id = id;
            var frame = Json.Write(request);
            // The server would close the socket with no answer, and the request would then be sent again for ever.
            if (frame.Length > MostFrameBytes) throw new ThrowdownException("too-large", "A request holds at most 16 KiB.");
            asked[id] = answer;
            using (var late = new CancellationTokenSource(Client.AnswerTime))
            using (late.Token.Register(broken.Cancel))
            using (broken.Token.Register(() => answer.TrySetException(Offline())))
            {
                SendInBackground(frame);
                var reply = await answer.Task.Until(cancel).ConfigureAwait(false);
                if (reply.Type == "error") throw reply.ToException();
                return reply.Match;
            }
        }

        void Answer(Reply reply)
        {
            if (reply.Id != null && asked.TryRemove(reply.Id.Value, out var answer)) answer.TrySetResult(reply);
        }

        void SendInBackground(byte[] frame) => Waiting.Forget(work.Start(() => Send(frame)));

        async Task Send(byte[] frame)
        {
            var bytes = new ArraySegment<byte>(frame);
            // A socket takes one message at a time.
            await sending.WaitAsync().ConfigureAwait(false);
            try
            {
                await UseSocket(() => socket.SendAsync(bytes, WebSocketMessageType.Text, true, CancellationToken.None)).ConfigureAwait(false);
            }
            catch (ThrowdownException)
            {
                broken.Cancel();
            }
            finally
            {
                sending.Release();
            }
        }

        async Task<byte[]> Receive(ArraySegment<byte> buffer)
        {
            for (var message = new MemoryStream(); ;)
            {
                Task<WebSocketReceiveResult> reading = null;
                await UseSocket(() => reading = socket.ReceiveAsync(buffer, CancellationToken.None)).ConfigureAwait(false);
                var part = reading.Result;
                if (part.MessageType == WebSocketMessageType.Close) throw Offline();
                message.Write(buffer.Array, 0, part.Count);
                if (part.EndOfMessage) return message.ToArray();
            }
        }

        /// <summary>Only a failure of the socket itself counts as being offline. Any other would not be mended by reconnecting.</summary>
        async Task UseSocket(Func<Task> call)
        {
            try
            {
                // A frame may have been waiting for its turn while the session was closed.
                broken.Token.ThrowIfCancellationRequested();
                await socketCalls.Start(call).Until(broken.Token).ConfigureAwait(false);
            }
            // Runtimes differ in what they throw for a broken connection.
            catch (Exception error)
            {
                throw Offline(error);
            }
        }
    }
}
