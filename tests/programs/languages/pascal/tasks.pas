{ Each input is a task and its argument. }
{$mode objfpc}{$H+}
uses BaseUnix, SysUtils, Syscall;

function Depth(Left: Int64): Int64;
begin
  if Left = 0 then Result := 0 else Result := Depth(Left - 1) + 1;
end;

function Fill: Pointer;
begin
  Result := GetMem(1 shl 20);
  FillChar(Result^, 1 shl 20, 1);
end;

procedure Attempt(Status: Int64);
begin
  if Status < 0 then WriteLn('blocked') else WriteLn('escaped');
end;

var
  Line, Task, Argument, Power: String;
  Count: Int64;
  Digit, Each: Char;
begin
  ReadLn(Line);
  Task := Line.Split(' ')[0];
  Argument := Line.Split(' ')[1];
  case Task of
    'power': begin
      Count := StrToInt(Argument);
      Power := IntToStr(Count * Count * Count * Count * Count);
      for Digit := '0' to '9' do for Each in Power do if Each = Digit then Write(Each);
    end;
    'spin': while True do ;
    'hold': begin for Count := 1 to StrToInt(Argument) do Fill; WriteLn(Argument); end;
    'churn': begin for Count := 1 to StrToInt(Argument) do FreeMem(Fill); WriteLn(Argument); end;
    'recurse': WriteLn(Depth(StrToInt64(Argument)));
    'flood': while True do WriteLn(StringOfChar('x', 4000));
    'read': Attempt(FpOpen(Argument, O_RDONLY));
    'write': Attempt(FpOpen(Argument, O_WRONLY or O_TRUNC));
    'start': Attempt(FpFork);
    'socket': Attempt(Do_SysCall(syscall_nr_socket, 2, 1, 0));
  else
    raise Exception.Create(Task);
  end;
end.
