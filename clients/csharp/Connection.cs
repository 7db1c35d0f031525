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
        readonly ClientWebSocket socket = new ClientWebSocket();
        readonly SemaphoreSlim sending = new SemaphoreSlim(1);
        readonly CancellationTokenSource broken = new CancellationTokenSource();
        readonly ConcurrentDictionary<long, TaskCompletionSource<Reply>> asked = new ConcurrentDictionary<long, TaskCompletionSource<Reply>>();
        readonly Work socketCalls = new Work();
        readonly TaskCompletionSource<bool> givenUp = Waiting.Source<bool>();
        readonly Work work;
        long count;

        /// <summary>Whatever outlasts <see cref="Run"/> or <see cref="Ask"/> is counted in <paramref name="work"/>.</summary>
        public Connection(Work work)
        {
            this.work = work;
        }

        public static ThrowdownException Offline() => new ThrowdownException("offline", "The connection was lost.");

        /// <summary>Passes on each frame until the socket closes or falls silent, and then throws.</summary>
        public async Task Run(Uri url, string token, TimeSpan silence, Action<Reply> hear, CancellationToken closed)
        {
            var watchdog = new Timer(_ => OnOverdue(), null, Client.AnswerTime, Client.AnswerTime);
            using (closed.Register(broken.Cancel))
            {
                try
                {
                    var connecting = socketCalls.Start(() => socket.ConnectAsync(url, CancellationToken.None));
                    await connecting.Until(broken.Token).ConfigureAwait(false);
                    await Send(new Request { Type = "hello", Token = token ?? "" }).ConfigureAwait(false);
                    for (var buffer = new ArraySegment<byte>(new byte[4096]); ; watchdog.Change(silence, Client.AnswerTime))
                    {
                        var reply = Json.Read<Reply>(await Receive(buffer).ConfigureAwait(false));
                        hear(reply);
                        Answer(reply);
                    }
                }
                // Runtimes differ in what they throw for a broken connection.
                catch (Exception error) when (!(error is ThrowdownException))
                {
                    throw Offline();
                }
                finally
                {
                    broken.Cancel();
                    // The next connection need not wait for this one to be cleared away.
                    Waiting.Forget(work.Start(() => Task.Run(() => ShutDown(watchdog))));
                }
            }
        }

        /// <summary>Breaks a connection that has been silent for too long. If it is already broken, stops waiting for its socket.</summary>
        void OnOverdue()
        {
            if (broken.IsCancellationRequested) givenUp.TrySetResult(true);
            else broken.Cancel();
        }

        async Task ShutDown(Timer watchdog)
        {
            using (watchdog)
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
            asked[id] = answer;
            using (var late = new CancellationTokenSource(Client.AnswerTime))
            using (late.Token.Register(broken.Cancel))
            using (broken.Token.Register(() => answer.TrySetException(Offline())))
            {
                Waiting.Forget(work.Start(() => Send(request)));
                var reply = await answer.Task.Until(cancel).ConfigureAwait(false);
                if (reply.Type == "error") throw reply.ToException();
                return reply.Match;
            }
        }

        void Answer(Reply reply)
        {
            if (reply.Id != null && asked.TryRemove(reply.Id.Value, out var answer)) answer.TrySetResult(reply);
        }

        async Task Send(Request request)
        {
            var bytes = new ArraySegment<byte>(Json.Write(request));
            // A socket takes one message at a time.
            await sending.WaitAsync().ConfigureAwait(false);
            try
            {
                var writing = socketCalls.Start(() => socket.SendAsync(bytes, WebSocketMessageType.Text, true, CancellationToken.None));
                await writing.Until(broken.Token).ConfigureAwait(false);
            }
            catch (Exception)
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
                var reading = socketCalls.Start(() => socket.ReceiveAsync(buffer, CancellationToken.None));
                var part = await reading.Until(broken.Token).ConfigureAwait(false);
                if (part.MessageType == WebSocketMessageType.Close) throw Offline();
                message.Write(buffer.Array, 0, part.Count);
                if (part.EndOfMessage) return message.ToArray();
            }
        }
    }
}
