-- Each input is a task and its argument.
import Control.Exception
import Control.Monad
import qualified Data.ByteString as Bytes
import Data.List
import Foreign.C
import System.Process

foreign import ccall "socket" socket :: CInt -> CInt -> CInt -> IO CInt

depth :: Int -> Int
depth 0 = 0
depth left = depth (left - 1) + 1

attempt :: IO a -> IO ()
attempt action = handle blocked (action >> putStrLn "escaped")
  where blocked :: IOException -> IO ()
        blocked _ = putStrLn "blocked"

fill :: Int -> IO Bytes.ByteString
fill number = evaluate (Bytes.replicate (1000 * 1000) (fromIntegral number))

main :: IO ()
main = do
  [task, argument] <- words <$> getLine
  case task of
    "power" -> putStrLn (sort (show (read argument ^ 5 :: Integer)))
    "spin" -> print (length (takeWhile (> 0) [read argument :: Integer ..]))
    "hold" -> mapM fill [1 .. read argument] >>= print . length . filter (not . Bytes.null)
    "churn" -> mapM_ fill [1 .. read argument] >> putStrLn argument
    "recurse" -> print (depth (read argument))
    "flood" -> forever (putStrLn (replicate 4000 'x'))
    "read" -> attempt (Bytes.readFile argument)
    "write" -> attempt (writeFile argument "changed")
    "start" -> attempt (callProcess argument [])
    "socket" -> attempt (throwErrnoIfMinus1 "socket" (socket 2 1 0))
    _ -> error task
